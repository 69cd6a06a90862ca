<!-- A death reaches the victim, those who hated it, and others within the reaction's range, or 30 m. -->
<scenario duration="3">
  <player id="ann"/>

  <npctype name="Near">
    <react event="death"/>
  </npctype>
  <npc id="near" type="Near" pos="29,0,0"/>
  <npc id="far" type="Near" pos="31,0,0"/>
  <npc id="foe" type="Near" pos="200,0,0"/>

  <npctype name="Keen">
    <react event="death" range="50"/>
  </npctype>
  <npc id="keen" type="Keen" pos="45,0,0"/>

  <npctype name="Dull">
    <react event="death" range="5"/>
  </npctype>
  <npc id="dull" type="Dull" pos="6,0,0"/>

  <at time="0.5"><write npc="foe, dull" hate="ann=5"/></at>
  <at time="1"><kill entity="ann"/><expect npc="foe, dull" hate=""/></at>
  <at time="2"><kill entity="foe"/></at>
  <happened npc="near, foe, keen" perceive="death" source="ann" times="3"/>
  <never npc="far, dull" perceive="death"/>
  <happened npc="foe" perceive="death" source="foe"/>
  <never fault="*"/>
</scenario>
