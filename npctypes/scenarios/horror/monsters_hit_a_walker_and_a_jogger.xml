<!-- Each player makes off as soon as the hunt is on. -->
<scenario duration="20">
  <load path="../../horror"/>
  <npc id="stalker1" type="stalker"/>
  <npc id="stalker2" type="stalker" pos="100,0,0"/>
  <npc id="angel" type="weeping_angel" pos="200,0,0"/>
  <npc id="burrower" type="burrower" pos="300,0,0"/>
  <player id="ann" pos="0,0,-3"/>
  <player id="bob" pos="100,0,-3"/>
  <player id="cy" pos="200,0,-3"/>
  <player id="di" pos="300,0,-3"/>
  <at time="1">
    <walk entity="ann" to="0,0,-100"/>
    <walk entity="bob" to="100,0,-100" speed="3.5"/>
    <walk entity="cy" to="200,0,-200" speed="5"/>
    <walk entity="di" to="300,0,-100" speed="3.5"/>
  </at>
  <happened hit="ann" from="1" times="4.."/>
  <happened hit="bob" from="1"/>
  <happened hit="cy" from="2"/>
  <happened hit="di" from="1"/>
  <never fault="*"/>
</scenario>
