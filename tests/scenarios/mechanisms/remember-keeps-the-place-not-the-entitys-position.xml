<scenario duration="8">
  <npctype name="t" vel="2">
    <behavior name="look" completion_decay="-1">
      <navigate to="Caller"/>
      <wait duration="1"/>
      <forget place="Caller"/>
    </behavior>
    <react event="talk" behavior="look" remember="Caller"/>
    <react event="attack"/>
  </npctype>
  <npc id="a" type="t"/>
  <player id="ann" pos="6,0,0"/>
  <player id="bob" pos="0,0,9"/>
  <at time="0.5"><expect npc="a" unknown="Caller"/></at>
  <at time="1"><perceive npc="a" event="talk" source="ann"/><perceive npc="a" event="attack" source="bob"/></at>
  <at time="2"><place entity="ann" pos="-20,0,0"/></at>
  <at time="4.5"><expect npc="a" known="Caller=ann" near="6,0,0" within="0.2"/></at>
  <at time="6"><expect npc="a" unknown="Caller"/></at>
  <never fault="*"/>
</scenario>
