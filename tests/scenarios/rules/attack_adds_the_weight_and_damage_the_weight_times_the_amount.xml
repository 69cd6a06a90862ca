<!-- H1. An entry is made even at 0, but only by a reaction that accepts. -->
<scenario duration="2">
  <npctype name="Grudging">
    <react event="attack" range="10" weight="3"/>
    <react event="damage" weight="2"/>
  </npctype>
  <npctype name="Mild"><react event="attack"/></npctype>
  <npc id="n" type="Grudging"/>
  <npc id="mild" type="Mild"/>
  <player id="ann"/>
  <player id="bob"/>
  <player id="far" pos="20,0,0"/>
  <at time="1">
    <perceive npc="n, mild" event="attack" source="ann" amount="50"/>
    <perceive npc="n, mild" event="damage" source="bob" amount="7"/>
    <perceive npc="n" event="damage" source="ann" amount="1"/>
    <perceive npc="n" event="attack" source="far"/>
    <expect npc="n" hate="ann=5, bob=14"/>
    <expect npc="mild" hate="ann=0"/>
  </at>
  <never fault="*"/>
</scenario>
