<!-- R7. The range is the reaction's, or 30 m if it has none. -->
<scenario duration="3">
  <npctype name="Mourner">
    <react event="death"/>
    <react event="attack"/>
  </npctype>
  <npctype name="Dull"><react event="death" range="5"/></npctype>
  <npctype name="Keen"><react event="death" range="80"/></npctype>
  <npc id="victim" type="Mourner"/>
  <npc id="enemy" type="Mourner" pos="500,0,0"/>
  <npc id="at30" type="Mourner" pos="30,0,0"/>
  <npc id="at31" type="Mourner" pos="31,0,0"/>
  <npc id="dull5" type="Dull" pos="5,0,0"/>
  <npc id="dull6" type="Dull" pos="6,0,0"/>
  <npc id="keen80" type="Keen" pos="80,0,0"/>
  <npc id="keen81" type="Keen" pos="81,0,0"/>
  <at time="1"><perceive npc="enemy, at30" event="attack" source="victim"/></at>
  <at time="2"><kill entity="victim"/></at>
  <happened npc="victim" perceive="death" source="victim" times="1"/>
  <happened npc="enemy" perceive="death" source="victim" times="1"/>
  <happened npc="at30" perceive="death" times="1"/>
  <happened npc="dull5, keen80" perceive="death" times="2"/>
  <never npc="at31, dull6, keen81" perceive="death"/>
  <never fault="*"/>
</scenario>
