<!-- Ann is nearer, but on an island. Bob comes up behind the stalker and hits it. -->
<scenario duration="12">
  <load path="../../horror"/>
  <unwalkable pos="0,0,-6" radius="4"/>
  <npc id="stalker" type="stalker"/>
  <npc id="angel" type="weeping_angel" pos="1,0,0"/>
  <player id="ann" pos="0,0,-6"/>
  <at time="3"><player id="bob" pos="0,0,8" heading="180"/></at>
  <at time="3" every="1.5"><strike entity="stalker" by="bob"/><strike entity="stalker" by="ann"/></at>
  <happened npc="stalker" hit="bob"/>
  <happened npc="angel" hit="bob"/>
  <never fault="*"/>
</scenario>
