<!-- Each stops its own distance from a player who stands. -->
<scenario duration="5">
  <load path="../../monsters"/>
  <npc id="near" type="nosalis" vars="close_in=0.6"/>
  <npc id="far" type="nosalis" vars="close_in=2"/>
  <player id="ann" pos="0,0,-8"/>
  <at time="0.5"><strike entity="near, far" by="ann"/></at>
  <at time="5"><expect npc="near" near="ann" within="0.7"/><expect npc="far" far="ann" beyond="1.9"/></at>
  <happened npc="near" hit="ann"/>
  <happened npc="far" hit="ann"/>
  <never fault="*"/>
</scenario>
