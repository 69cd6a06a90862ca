<!-- A blow from one of its own group is no reason to fight, nor to run. -->
<scenario duration="5">
  <npc id="guard" type="guard" group="band"/>
  <npc id="pet" type="pet" group="band"/>
  <npc id="troll" type="Wanderer" group="band"/>
  <npc id="fighter" type="fighter" group="band"/>
  <npc id="villager" type="villager" group="band"/>
  <player id="mate" pos="1,0,0" group="band"/>

  <at time="1"><strike entity="guard, pet, troll, fighter, villager" by="mate"/></at>

  <always npc="guard, pet, troll, fighter, villager" hate=""/>
  <never start="fight, run_from_harm"/>
  <never fault="*"/>
</scenario>
