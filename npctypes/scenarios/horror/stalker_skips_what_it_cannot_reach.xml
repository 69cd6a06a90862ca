<!-- One waypoint and one locker are walled in, and so is the noise. -->
<scenario duration="60">
  <load path="../../horror"/>
  <wall from="4,0,-2" via="8,0,-2; 8,0,2; 4,0,2" to="4,0,-2"/>
  <waypoint id="west" pos="-6,0,0"/>
  <waypoint id="north" pos="0,0,-6"/>
  <waypoint id="walled_in" pos="6,0,0"/>
  <hiding_spot id="sealed" pos="7,0,0"/>
  <hiding_spot id="locker" pos="0,0,8"/>
  <npc id="stalker" type="stalker"/>
  <at time="25"><noise pos="6,0,0" loudness="3"/></at>
  <eventually to="25" npc="stalker" near="-6,0,0"/>
  <eventually to="25" npc="stalker" near="0,0,-6"/>
  <never command="move_to" containing="to 6,0,0" to="25"/>
  <eventually npc="stalker" running="roam" near="locker" within="1.1"/>
  <in_order from="25"><happened start="investigate"/><happened start="search"/><happened start="roam"/><happened start="patrol"/></in_order>
  <never fail="*"/>
  <never fault="*"/>
</scenario>
