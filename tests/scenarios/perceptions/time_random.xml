<!-- Each NPC draws its `random` once, however deep its inheritance, and an overflow carries into the larger fields. -->
<scenario duration="3000" step="20" clock="09:00" date="1-10-32" minute_length="1">
  <npctype name="Base"><react event="time" value="10,0,,," random=",120,,,"/></npctype>
  <npctype name="Middle" parent="Base"/>

  <npctype name="Heir" parent="Middle">
  </npctype>
  <npc id="heir" type="Heir" count="30"/>

  <npctype name="Reveller">
    <react event="time" value="23,59,1,10,32" random=",3,,,"/>
  </npctype>
  <npc id="reveller" type="Reveller" count="30"/>

  <happened npc="heir" perceive="time" from="60" to="179" times="30"/>
  <happened npc="heir" perceive="time" from="120" to="179" times="8..22"/>
  <happened npc="heir" perceive="time" from="1500" to="1619" times="30"/>
  <happened npc="heir" perceive="time" to="2880" times="60"/>
  <happened npc="reveller" perceive="time" from="899" to="901" times="30"/>
  <happened npc="reveller" perceive="time" from="900" times="12..28"/>
  <never fault="*"/>
</scenario>
