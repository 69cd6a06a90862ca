<scenario duration="10">
  <load path="../../horror"/>
  <npc id="hunter" type="stalker" group="house"/>
  <npc id="mate" type="stalker" group="house" pos="0,0,8" heading="180"/>
  <player id="ann" pos="0,0,-14"/>
  <in_order><happened npc="hunter" start="hunt"/><happened npc="mate" perceive="heard" type="chase" source="hunter"/><happened npc="mate" start="investigate"/></in_order>
  <eventually npc="mate" near="ann" within="10"/>
  <never npc="mate" start="hunt"/>
  <never fault="*"/>
</scenario>
