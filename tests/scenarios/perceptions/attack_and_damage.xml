<!-- `attack` adds `weight` to hate, and `damage` and `groupattack` add `weight` × amount. An entry is made even at 0. -->
<scenario duration="3">
  <player id="ann"/>
  <player id="bob"/>

  <npctype name="Touchy">
    <react event="attack" weight="3"/>
    <react event="damage" weight="2"/>
    <react event="groupattack" weight="0.5"/>
  </npctype>
  <npc id="touchy" type="Touchy"/>

  <npctype name="Stoic">
    <react event="attack"/>
  </npctype>
  <npc id="stoic" type="Stoic"/>

  <npctype name="Numb">
    <react event="poke"/>
  </npctype>
  <npc id="numb" type="Numb"/>

  <at time="1">
    <strike entity="touchy, stoic, numb" by="ann" damage="10"/>
    <perceive npc="touchy" event="groupattack" source="bob" amount="8"/>
    <perceive npc="touchy" event="attack" source="touchy"/>
    <expect npc="touchy" hate="ann=23, bob=4"/>
    <expect npc="stoic" hate="ann=0"/>
    <expect npc="numb" hate=""/>
  </at>
  <never fault="*"/>
</scenario>
