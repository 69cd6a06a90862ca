<scenario duration="2">
  <npctype name="Statue"><react event="poke"/></npctype>
  <npctype name="Golem">
    <behavior name="speak" initial="10" completion_decay="-1"><talk text="$perception_type"/></behavior>
  </npctype>
  <npc id="stone" type="Statue"/>
  <player id="ann"/>

  <at time="0.5"><perceive npc="stone" event="poke" type="stick" source="ann"/></at>
  <at time="1"><set entity="stone" type="Golem"/></at>
  <at time="1.5"><expect npc="stone" target="ann"/></at>
  <happened say="stick"/>
</scenario>
