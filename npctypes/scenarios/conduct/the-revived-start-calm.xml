<!-- Not even one that was paused as it died takes up its old fight. -->
<scenario duration="8">
  <npc id="guard" type="guard"/>
  <npc id="pet" type="pet"/>
  <npc id="troll" type="Wanderer"/>
  <npc id="fighter" type="fighter"/>
  <npc id="dormant" type="guard"/>
  <player id="ann" pos="1,0,0"/>

  <at time="1"><strike entity="guard, pet, troll, fighter, dormant" by="ann"/></at>
  <at time="2"><pause npc="dormant"/></at>
  <at time="3"><kill entity="guard, pet, troll, fighter, dormant" by="ann"/></at>
  <at time="5"><revive entity="guard, pet, troll, fighter, dormant"/><unpause npc="dormant"/></at>

  <always npc="guard, pet, troll, fighter, dormant" hate="" running="keep_watch, rest, walk, stand" from="5.2"/>
  <never hit="ann" from="3.1"/>
  <never fault="*"/>
</scenario>
