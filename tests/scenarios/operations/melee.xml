<!-- Melee attacks the most hated once, calls for a chase when that enemy is out of reach, and calms down with nobody. -->
<scenario duration="6">
  <player id="ann" pos="1,0,0"/>
  <player id="bob" pos="2,0,0"/>
  <npctype name="Brawler">
    <behavior name="fight"><melee seek_range="10" melee_range="9" calm="20"/></behavior>
    <behavior name="flinch"><wait duration="0.5"/></behavior>
    <react event="damage" behavior="fight" absolute="100" weight="1"/>
    <react event="target out of range" cooldown="100"/>
    <react event="poke" behavior="flinch"/>
  </npctype>
  <npc id="orc" type="Brawler"/>

  <at time="1"><perceive npc="orc" event="damage" source="ann" amount="5"/></at>
  <at time="2"><perceive npc="orc" event="damage" source="bob" amount="6"/></at>
  <at time="2.5"><perceive npc="orc" event="poke"/></at>

  <!-- `melee_range` is at most 3. -->
  <at time="3.9"><place entity="bob" pos="3.5,0,0"/></at>
  <at time="4.1"><expect npc="orc" target="bob" needs="fight=100"/><remove entity="ann, bob"/></at>
  <at time="4.5"><expect npc="orc" running="fight" needs="fight=60"/></at>
  <at time="5.1"><expect npc="orc" running="" needs="fight=0"/></at>

  <happened command="attack" containing="ann" times="1"/>
  <happened command="attack" containing="bob" from="2" to="2.2" times="1"/>
  <happened command="cancel" from="2.5" to="2.5"/>
  <happened command="attack" containing="bob" from="3" to="3"/>
  <happened perceive="target out of range" from="4" to="4"/>
  <never complete="fight"/>
  <never fault="*"/>
</scenario>
