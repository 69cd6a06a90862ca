<!-- A location is sensed from 30 m beyond its edge, once for each approach, and can be remembered with its extent. -->
<scenario duration="60" step="0.25">
  <location id="mine" type="mine" pos="50,0,0" radius="10"/>
  <location id="bog" type="bog" pos="45,0,0"/>

  <npctype name="Prospector" vel="2">
    <behavior name="act" initial="50" completion_decay="-1">
      <moveto x="30"/>
      <moveto x="0"/>
      <moveto x="30"/>
    </behavior>
    <react event="location sensed" type="mine" remember="Found"/>
  </npctype>
  <npc id="prospector" type="Prospector"/>

  <at time="10"><expect npc="prospector" place="Found" near="mine" within="0"/></at>
  <happened perceive="location sensed" from="5" to="5.25"/>
  <happened perceive="location sensed" type="mine" times="2"/>
  <never fault="*"/>
</scenario>
