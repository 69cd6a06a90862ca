<scenario duration="12">
  <load path="../../horror"/>
  <wall from="-1,0,3" via="-3,0,3; -3,0,-6; 3,0,-6; 3,0,3" to="1,0,3"/>
  <safe_area id="room" from="-3,0,-6" to="3,0,3" on="no"/>
  <npc id="stalker" type="stalker"/>
  <player id="ann" pos="0,0,-4"/>
  <at time="3"><expect npc="stalker" running="attack"/><switch id="room" on="yes"/></at>
  <at time="3.5"><expect npc="stalker" running="leave_safe_area"/></at>
  <always from="7" npc="stalker" outside="room"/>
  <never hit="ann" from="3"/>
  <never fault="*"/>
</scenario>
