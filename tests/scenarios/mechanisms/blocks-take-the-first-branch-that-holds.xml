<scenario duration="5">
  <npctype name="t">
    <var name="n" value="0"/>
    <behavior name="count" initial="10" completion_decay="-1">
      <while test="3 > n">
        <if test="n == 0"><talk text="none" target="no"/></if>
        <elif test="2 > n"><talk text="one" target="no"/></elif>
        <else><talk text="many" target="no"/></else>
        <set name="n" value="n + 1"/>
        <wait duration="1"/>
      </while>
      <while test="n == 0"><talk text="wrong" target="no"/><wait duration="1"/></while>
    </behavior>
  </npctype>
  <npc id="a" type="t"/>
  <happened say="none" to="0"/>
  <happened say="one" from="1" to="1"/>
  <happened say="many" from="2" to="2"/>
  <happened command="say" times="3"/>
  <happened complete="count" from="3" to="3"/>
  <never fault="*"/>
</scenario>
