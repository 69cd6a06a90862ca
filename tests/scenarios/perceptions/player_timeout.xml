<!-- A ring's reaction waits 10 s for each player, unless it has `no_timeout`. -->
<scenario duration="16" step="0.25">
  <player id="ann" pos="20,0,0"/>
  <player id="bob" pos="20,0,0"/>

  <npctype name="Patient">
    <react event="player adjacent"/>
  </npctype>
  <npc id="patient" type="Patient"/>

  <npctype name="Eager">
    <react event="player adjacent" no_timeout="yes"/>
  </npctype>
  <npc id="eager" type="Eager"/>

  <at time="1" every="4"><place entity="ann" pos="1,0,0"/></at>
  <at time="3" every="4"><place entity="ann" pos="20,0,0"/></at>
  <at time="2"><place entity="bob" pos="1,0,0"/></at>
  <happened npc="patient" perceive="player adjacent" source="ann" to="12" times="1"/>
  <happened npc="patient" perceive="player adjacent" source="ann" from="13" to="13.25"/>
  <happened npc="patient" perceive="player adjacent" source="bob"/>
  <happened npc="eager" perceive="player adjacent" source="ann" times="4"/>
  <never fault="*"/>
</scenario>
