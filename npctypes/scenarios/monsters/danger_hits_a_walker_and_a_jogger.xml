<!-- Each player strikes and makes off. -->
<scenario duration="14">
  <load path="../../monsters"/>
  <npc id="nosalis" type="nosalis"/>
  <npc id="wolf" type="wolf" pos="100,0,0"/>
  <npc id="harpy" type="harpy" pos="200,0,0"/>
  <player id="ann" pos="0,0,-3"/>
  <player id="bob" pos="100,0,-3"/>
  <player id="cy" pos="200,0,-3"/>
  <at time="1">
    <strike entity="nosalis" by="ann"/><walk entity="ann" to="0,0,-100"/>
    <strike entity="wolf" by="bob"/><walk entity="bob" to="100,0,-100" speed="4.5"/>
    <strike entity="harpy" by="cy"/><walk entity="cy" to="200,0,-100" speed="5"/>
  </at>
  <happened hit="ann" times="10.."/>
  <happened hit="bob" times="8.."/>
  <happened hit="cy" times="8.."/>
  <never fault="*"/>
</scenario>
