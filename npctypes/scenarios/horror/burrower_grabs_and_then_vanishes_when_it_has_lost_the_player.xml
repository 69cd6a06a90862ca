<scenario duration="25">
  <load path="../../horror"/>
  <hiding_spot id="locker" pos="3,0,-6"/>
  <npc id="burrower" type="burrower"/>
  <player id="ann" pos="0,0,-6" hp="100"/>
  <at time="5"><expect entity="ann" hp="80"/><hide entity="ann" in="locker"/></at>
  <in_order>
    <happened command="grab"/><happened start="search"/><happened start="burrow"/><happened command="teleport"/>
  </in_order>
  <at time="25"><expect npc="burrower" invisible="no" near="locker"/></at>
  <never fault="*"/>
</scenario>
