<scenario duration="1">
  <npctype name="Clerk">
    <var name="stamped" value="0" scope="world"/>
    <var name="open" value="0" scope="group"/>
    <meter name="ink" scope="group" max="1000"/>
    <behavior name="work" initial="1" completion_decay="-1">
      <set name="open" value="1"/>
      <loop iterations="300"><set name="stamped" value="stamped + open"/><feed meter="ink" amount="2"/></loop>
      <if test="stamped == 300 and ink == 600"><talk text="all there" target="no"/></if>
    </behavior>
  </npctype>
  <npc id="clerk" type="Clerk" group="office"/>
  <happened say="all there"/>
  <never fault="*"/>
</scenario>
