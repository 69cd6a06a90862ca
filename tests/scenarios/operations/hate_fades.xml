<!-- Hate stays for good, unless the type says that it fades. An entry that fades to 0 is dropped. -->
<scenario duration="8">
  <player id="ann"/>

  <npctype name="Bitter">
    <react event="attack" weight="10"/>
  </npctype>
  <npc id="bitter" type="Bitter"/>

  <npctype name="Mild" parent="Bitter">
    <hate fade="2"/>
  </npctype>
  <npc id="mild" type="Mild"/>

  <at time="1"><perceive npc="bitter, mild" event="attack" source="ann"/></at>
  <at time="4"><expect npc="mild" hate="ann=4"/></at>
  <at time="6.2"><expect npc="mild" hate=""/><expect npc="bitter" hate="ann=10"/></at>
  <never fault="*"/>
</scenario>
