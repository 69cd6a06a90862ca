<!-- <move> does not steer: it climbs a ramp from its foot, and collides with an edge or a ramp's underside. -->
<scenario duration="6">
  <load path="../sandbox/types.xml"/>
  <floor from="-20,0,-20" to="20,0,20"/>
  <ramp from="0,0,-1" to="0,3,-5" width="2"/>
  <floor from="-2,3,-7" to="2,3,-5"/>
  <npc id="up" type="Ram"/>
  <npc id="down" type="Ram" pos="0.5,3,-6" heading="180"/>
  <npc id="under" type="Ram" pos="0,0,-8" heading="180"/>
  <at time="1.5"><expect npc="up" near="0,1.5,-3" within="0.01"/></at>
  <at time="6">
    <expect npc="up" near="0,3,-6.7" within="0.1"/>
    <expect npc="down" near="0.5,0,4" within="0.01"/>
    <expect npc="under" near="0,0,-3.3" within="0.2"/>
  </at>
  <happened npc="up, under" perceive="collision" times="2"/>
  <never fault="*"/>
</scenario>
