<!-- Half of 200 picks stray, and half of those land on the worse of the two points. -->
<scenario duration="20">
  <npctype name="Seeker">
    <var name="chance" value="0"/>
    <var name="worse" value="0"/>
    <interest name="map" points="spot"/>
    <behavior name="pick" initial="1" loop="yes">
      <locate obj="interest:map" stray="chance"/>
      <if test="distance(Active) > 10"><set name="worse" value="worse + 1"/></if>
      <wait duration="0.1"/>
    </behavior>
  </npctype>
  <location type="spot" pos="5,0,0"/>
  <location type="spot" pos="20,0,0"/>
  <npc id="steady" type="Seeker"/>
  <npc id="erratic" type="Seeker" vars="chance=0.5"/>
  <at time="20"><expect npc="steady" vars="worse=0"/><expect npc="erratic" vars="worse=32..68"/></at>
  <never fault="*"/>
</scenario>
