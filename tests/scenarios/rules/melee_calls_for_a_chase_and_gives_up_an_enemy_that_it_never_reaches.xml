<!-- H3. Not at its start. The first call is free, and so is the first after anyone was in reach. -->
<scenario duration="3">
  <npctype name="Rooted">
    <behavior name="fight"><melee seek_range="10" melee_range="2" calm="7"/></behavior>
    <react event="attack" behavior="fight" delta="100"/>
    <react event="target out of range"/>
    <react event="cough"/>
  </npctype>
  <npc id="n" type="Rooted"/>
  <player id="ann" pos="5,0,0"/>
  <player id="bob"/>
  <at time="1"><perceive npc="n" event="attack" source="ann"/></at>
  <at time="1.1"><perceive npc="n" event="cough" source="bob"/></at>
  <at time="1.2"><expect npc="n" needs="fight=100" target="ann"/></at>
  <at time="1.4"><expect npc="n" needs="fight=93"/></at>
  <at time="1.6"><expect npc="n" needs="fight=86"/><place entity="ann" pos="1,0,0"/></at>
  <at time="1.8"><expect npc="n" needs="fight=86"/><place entity="ann" pos="5,0,0"/></at>
  <at time="2"><expect npc="n" needs="fight=86"/></at>
  <at time="2.2"><expect npc="n" needs="fight=79"/></at>
  <never perceive="target out of range" to="1.19"/>
  <happened perceive="target out of range" to="1.6" times="3"/>
  <never command="attack" to="1.79"/>
  <never fault="*"/>
</scenario>
