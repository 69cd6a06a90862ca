<scenario duration="30">
  <load path="../../horror"/>
  <waypoint id="far" pos="0,0,-200"/>
  <npc id="stalker" type="stalker" vars="patrol_speed=2, patrol_range=500"/>
  <at time="4"><expect npc="stalker" speed="2"/><write director="yes" feed="tension=1"/></at>
  <at time="4.5"><expect npc="stalker" speed="2.95..3"/></at>
  <at time="14"><expect director="yes" meters="tension=0.5"/><expect npc="stalker" speed="2.48..2.53"/></at>
  <at time="25"><expect npc="stalker" speed="1.99..2.01"/><write director="yes" vars="difficulty=3"/></at>
  <at time="26"><expect npc="stalker" speed="2.8"/></at>
  <never fault="*"/>
</scenario>
