<!-- H1. Ann is nearer, arrived first and reached 10 first, but Bob's entry is older. -->
<scenario duration="2">
  <npctype name="Grudging">
    <behavior name="glare"><locate obj="target"/><wait duration="60"/></behavior>
    <react event="damage" weight="1" behavior="glare" delta="1"/>
  </npctype>
  <npc id="n" type="Grudging"/>
  <player id="ann" pos="1,0,0"/>
  <player id="bob" pos="5,0,0"/>
  <at time="1">
    <perceive npc="n" event="damage" source="bob" amount="1"/>
    <perceive npc="n" event="damage" source="ann" amount="10"/>
    <perceive npc="n" event="damage" source="bob" amount="9"/>
    <expect npc="n" hate="ann=10, bob=10" target="bob"/>
  </at>
  <never fault="*"/>
</scenario>
