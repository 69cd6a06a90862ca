<scenario duration="5">
  <npctype name="Forgiver">
    <hate fade="if(now > 2, 10, 0)"/>
    <react event="damage" weight="1"/>
  </npctype>
  <npc id="monk" type="Forgiver"/>
  <player id="ann"/>

  <at time="1"><perceive npc="monk" event="damage" source="ann" amount="10"/></at>
  <at time="2"><expect npc="monk" hate="ann=10"/></at>
  <at time="4"><expect npc="monk" hate=""/></at>
</scenario>
