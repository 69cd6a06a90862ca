<!-- Each is shot from behind, from beyond its sight. -->
<scenario duration="25">
  <load path="../../horror"/>
  <npc id="stalker" type="stalker"/>
  <npc id="burrower" type="burrower" pos="3,0,0"/>
  <npc id="angel" type="weeping_angel" pos="-3,0,0"/>
  <player id="ann" pos="0,0,40" heading="180"/>
  <at time="1"><strike entity="stalker, burrower, angel" by="ann"/></at>
  <at time="1.5"><expect npc="stalker, burrower" running="investigate"/><expect npc="angel" running="seek"/></at>
  <happened npc="stalker" hit="ann"/>
  <happened npc="burrower" hit="ann"/>
  <happened npc="angel" hit="ann"/>
  <never fault="*"/>
</scenario>
