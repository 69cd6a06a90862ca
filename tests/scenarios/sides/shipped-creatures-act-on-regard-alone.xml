<scenario duration="30">
  <npctype name="bystander"><behavior name="idle" initial="10" loop="yes"><wait duration="600"/></behavior></npctype>
  <npctype name="foe" parent="bystander" tags="foe"/>
  <npctype name="my_guard" parent="guard"><regard tag="foe" standing="-10"/></npctype>
  <npctype name="my_Wanderer" parent="Wanderer"><regard tag="foe" standing="-10"/></npctype>
  <npctype name="my_pet" parent="pet"><regard tag="foe" standing="-10"/></npctype>
  <npctype name="my_sentry" parent="sentry"><regard tag="foe" standing="-10"/></npctype>
  <npctype name="my_wolf" parent="wolf"><regard tag="foe" standing="-10"/></npctype>
  <npctype name="my_stalker" parent="stalker"><regard tag="foe" standing="-10"/></npctype>
  <npctype name="my_fighter" parent="fighter"><regard tag="foe" standing="-10"/></npctype>
  <npctype name="my_deer" parent="deer"><regard tag="foe" standing="-10"/></npctype>
  <npctype name="my_herd_deer" parent="herd_deer"><regard tag="foe" standing="-10"/></npctype>
  <npc id="guard" type="my_guard" pos="0,0,0"/><npc id="foe_of_guard" type="foe" pos="0,0,-5"/><npc id="by_guard" type="bystander" pos="1,0,-4"/>
  <npc id="Wanderer" type="my_Wanderer" pos="200,0,0"/><npc id="foe_of_Wanderer" type="foe" pos="200,0,-5"/><npc id="by_Wanderer" type="bystander" pos="201,0,-4"/>
  <npc id="pet" type="my_pet" pos="400,0,0"/><npc id="foe_of_pet" type="foe" pos="400,0,-5"/><npc id="by_pet" type="bystander" pos="401,0,-4"/>
  <npc id="sentry" type="my_sentry" pos="600,0,0"/><npc id="foe_of_sentry" type="foe" pos="600,0,-5"/><npc id="by_sentry" type="bystander" pos="601,0,-4"/>
  <npc id="wolf" type="my_wolf" pos="800,0,0"/><npc id="foe_of_wolf" type="foe" pos="800,0,-5"/><npc id="by_wolf" type="bystander" pos="801,0,-4"/>
  <npc id="stalker" type="my_stalker" pos="1000,0,0"/><npc id="foe_of_stalker" type="foe" pos="1000,0,-5"/><npc id="by_stalker" type="bystander" pos="1001,0,-4"/>
  <npc id="fighter" type="my_fighter" pos="1200,0,0"/><npc id="foe_of_fighter" type="foe" pos="1200,0,-5"/><npc id="by_fighter" type="bystander" pos="1201,0,-4"/>
  <npc id="deer" type="my_deer" pos="1400,0,0"/><npc id="foe_of_deer" type="foe" pos="1400,0,-5"/><npc id="by_deer" type="bystander" pos="1401,0,-4"/>
  <npc id="herd_deer" type="my_herd_deer" pos="1600,0,0"/><npc id="foe_of_herd_deer" type="foe" pos="1600,0,-5"/><npc id="by_herd_deer" type="bystander" pos="1601,0,-4"/>
  <happened npc="guard" hit="foe_of_guard"/>
  <happened npc="Wanderer" hit="foe_of_Wanderer"/>
  <happened npc="pet" hit="foe_of_pet"/>
  <happened npc="sentry" hit="foe_of_sentry"/>
  <happened npc="wolf" hit="foe_of_wolf"/>
  <happened npc="stalker" hit="foe_of_stalker"/>
  <happened npc="fighter" hit="foe_of_fighter"/>
  <eventually npc="deer" far="foe_of_deer" beyond="15"/>
  <eventually npc="herd_deer" far="foe_of_herd_deer" beyond="15"/>
  <never hit="by_guard, by_Wanderer, by_pet, by_sentry, by_wolf, by_stalker, by_fighter"/>
  <never fault="*"/>
</scenario>
