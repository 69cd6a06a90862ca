<!-- A controlled character is carried until it is released. -->
<scenario duration="8">
  <player id="ann" pos="1,0,0"/>

  <npctype name="Porter">
    <behavior name="act" initial="50" completion_decay="-1">
      <locate obj="player"/>
      <control/>
      <moveto x="6" vel="3"/>
      <release_control/>
      <moveto x="12" vel="3"/>
    </behavior>
  </npctype>
  <npc id="porter" type="Porter"/>

  <at time="1"><expect entity="ann" held="yes" near="porter" within="0.2"/></at>
  <at time="8"><expect entity="ann" held="no" near="6,0,0" within="0.2"/></at>
  <never fault="*"/>
</scenario>
