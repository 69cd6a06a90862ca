<!-- The archer on the island is hated most. They kill Bob, wait out the arrows, and come when he steps ashore. -->
<scenario duration="60">
  <unwalkable pos="0,0,-9" radius="5"/>
  <npc id="guard" type="guard"/>
  <npc id="pet" type="pet"/>
  <npc id="troll" type="Wanderer"/>
  <npc id="fighter" type="fighter"/>
  <player id="archer" pos="0,0,-9" standing="-5"/>
  <player id="bob" pos="0,0,1" hp="160"/>

  <at time="1" every="2"><strike entity="guard, pet, troll, fighter" by="archer" damage="40"/></at>
  <at time="2"><strike entity="guard, pet, troll, fighter" by="bob"/></at>
  <at time="50"><place entity="archer" pos="6,0,0"/></at>

  <happened npc="guard" hit="bob" times="3.."/><happened npc="guard" hit="archer" from="50"/>
  <happened npc="pet" hit="bob" times="3.."/><happened npc="pet" hit="archer" from="50"/>
  <happened npc="troll" hit="bob" times="3.."/><happened npc="troll" hit="archer" from="50"/>
  <happened npc="fighter" hit="bob" times="3.."/><happened npc="fighter" hit="archer" from="50"/>
  <never start="fight, close_in, chase" from="10" to="50"/>
  <never fault="*"/>
</scenario>
