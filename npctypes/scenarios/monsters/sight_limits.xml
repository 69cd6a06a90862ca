<!-- A still player is not seen from behind, through a wall, in the dark, by a friend or by a monster that leaves
     sensing to the game. One at its heels is. -->
<scenario duration="4" light="0">
  <load path="../../monsters"/>
  <wall from="95,0,-5" to="105,0,-5"/>
  <light pos="0,0,5" radius="20"/>
  <light pos="100,0,-10" radius="20"/>
  <light pos="300,0,-10" radius="20"/>
  <light pos="400,0,-10" radius="20"/>
  <npc id="back_turned" type="cannibal"/>
  <player id="behind" pos="0,0,5"/>
  <npc id="walled" type="cannibal" pos="100,0,0"/>
  <player id="past_wall" pos="100,0,-10"/>
  <npc id="in_dark" type="cannibal" pos="200,0,0"/>
  <player id="unlit" pos="200,0,-10"/>
  <npc id="pet" type="cannibal" pos="300,0,0" leader="master"/>
  <player id="master" pos="300,0,-10"/>
  <npc id="unsensing" type="cannibal" pos="400,0,0" vars="own_senses=0"/>
  <player id="in_front" pos="400,0,-10"/>
  <at time="3"><place entity="behind" pos="0,0,1"/></at>
  <never perceive="*" to="3"/>
  <never npc="walled, in_dark, pet, unsensing" perceive="*"/>
  <happened npc="back_turned" perceive="threat" source="behind"/>
  <never fault="*"/>
</scenario>
