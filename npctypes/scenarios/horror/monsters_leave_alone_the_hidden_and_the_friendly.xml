<!-- Ann ducks into a locker under their blows. Their keeper hits them, and the rat is one that a stalker regards ill. -->
<scenario duration="20">
  <load path="../../horror"/>
  <npctype name="Ratter" parent="stalker"><regard tag="vermin" standing="-5"/></npctype>
  <hiding_spot id="locker" pos="0,0,-5"/>
  <npc id="stalker" type="stalker" group="house"/>
  <npc id="angel" type="weeping_angel" pos="2,0,0" group="house"/>
  <player id="ann" pos="0,0,-4.5"/>
  <player id="keeper" pos="1,0,-6" group="house"/>
  <npc id="ratter" type="Ratter" pos="100,0,0"/>
  <character id="rat" pos="100,0,-5" tags="vermin"/>
  <at time="5"><hide entity="ann" in="locker"/></at>
  <at time="8"><strike entity="stalker, angel" by="keeper"/></at>
  <happened npc="stalker" hit="ann" to="5"/>
  <happened npc="angel" hit="ann" to="5"/>
  <never command="strike" npc="stalker, angel" from="5.3"/>
  <never hit="keeper"/>
  <never perceive="damage"/>
  <happened npc="ratter" hit="rat"/>
  <never fault="*"/>
</scenario>
