<!-- An otter claims a fish for three seconds. It is then tamed, thought about less, and put to sleep. -->
<scenario duration="12">
  <water from="4,-3,-4" to="12,0,4"/>
  <npctype name="Otter" tags="beast" spares="friendly(it)">
    <sight range="6" fov="90"/>
    <behavior name="fish" initial="10">
      <locate obj="fish" range="30" destination="Fish"/>
      <claim of="Fish" as="lunch" scope="world" for="3"/>
      <wait duration="60"/>
      <release as="lunch"/>
    </behavior>
    <react event="damage" weight="1"/>
  </npctype>
  <npc id="otto" type="Otter"/>
  <location id="trout" type="fish" pos="8,-2,0"/>
  <player id="ann" pos="0,0,9"/><player id="bob" pos="-9,0,9"/>
  <at time="1"><perceive npc="otto" event="damage" source="bob" amount="5"/></at>
  <at time="4"><set entity="otto" owner="ann" detail="4"/></at>
  <at time="5"><perceive npc="otto" event="damage" source="ann" amount="5"/></at>
  <at time="6"><sleep npc="otto"/></at>
  <at time="7"><remove entity="bob"/></at>
  <at time="9"><wake npc="otto"/></at>
</scenario>
