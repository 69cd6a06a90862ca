<scenario duration="1">
  <npctype name="Ant">
    <react event="bitten"><percept event="intruder" target="others" about="perception"/></react>
    <react event="intruder" weight="1"><percept event="intruder" target="others" about="perception"/></react>
  </npctype>
  <npc id="ant" type="Ant" group="nest" count="3"/>
  <player id="ann"/>
  <player id="bob"/>

  <at time="0.2">
    <perceive npc="ant1" event="bitten" source="ann"/>
    <perceive npc="ant2" event="bitten" source="bob"/>
  </at>
  <at time="0.9"><expect npc="ant3" hate="ann=1, bob=1"/></at>
</scenario>
