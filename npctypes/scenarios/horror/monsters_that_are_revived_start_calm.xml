<!-- They die in mid-hunt, and Ann leaves. -->
<scenario duration="12">
  <load path="../../horror"/>
  <npc id="stalker" type="stalker"/>
  <npc id="burrower" type="burrower" pos="3,0,0"/>
  <npc id="angel" type="weeping_angel" pos="-3,0,15"/>
  <player id="ann" pos="0,0,-12"/>
  <at time="2">
    <expect npc="stalker, burrower, angel" running="hunt"/>
    <kill entity="stalker, burrower, angel"/>
    <place entity="ann" pos="200,0,0"/>
  </at>
  <at time="8"><revive entity="stalker, burrower, angel"/></at>
  <always from="8.1" npc="stalker, burrower, angel" running="patrol, lurk"/>
  <never fault="*"/>
</scenario>
