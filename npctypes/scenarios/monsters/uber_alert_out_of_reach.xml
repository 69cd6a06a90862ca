<!-- Uber alert does not go to a threat that is too far or has no path, and inspects no territory. It looks at a
     visible one and then around, and only around for a hidden one. -->
<scenario duration="8">
  <load path="../../monsters"/>
  <unwalkable pos="200,0,-15" radius="6"/>
  <wall from="396,0,-11" via="404,0,-11; 404,0,-19; 396,0,-19" to="396,0,-11"/>
  <npc id="too_far" type="nosalis"/>
  <npc id="by_pond" type="nosalis" pos="200,0,0"/>
  <npc id="by_cell" type="nosalis" pos="400,0,0"/>
  <at time="1">
    <perceive npc="too_far" event="threat" type="uber_alert" pos="0,0,-51"/>
    <perceive npc="by_pond" event="threat" type="uber_alert" pos="200,0,-15"/>
    <perceive npc="by_cell" event="threat" type="uber_alert" pos="400,0,-15"/>
  </at>
  <happened npc="too_far, by_pond" animate="look_at_threat" times="2"/>
  <in_order npc="too_far">
    <happened animate="look_at_threat"/>
    <happened animate="look_around"/>
    <happened call="calming_down"/>
  </in_order>
  <never call="territory_inspection"/>
  <happened npc="by_cell" animate="look_around" times="1"/>
  <never npc="by_cell" animate="look_at_threat"/>
  <happened complete="uber_alert" times="3"/>
  <never command="move_to"/>
  <never fault="*"/>
</scenario>
