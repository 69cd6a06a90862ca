<!-- The summoned appear on the summoner's side of a wall, and take the next free ids. Healing stops at full health. -->
<scenario duration="6">
  <npctype name="Imp">
    <behavior name="greet" initial="1" completion_decay="-1">
      <if test="known(owner) and friendly(owner)"><talk text="Master!" target="no"/></if>
    </behavior>
    <react event="spell:self"/>
  </npctype>
  <npctype name="Witch" allow="no-start">
    <react event="call"><summon type="Imp" count="2"/></react>
    <react event="mend"><heal who="perception" amount="30"/></react>
    <react event="bless"><cast spell="luck" who="perception"/></react>
  </npctype>
  <wall from="0.5,0,-9" to="0.5,0,9"/>
  <region id="this_side" from="-3,0,-3" to="0.5,0,3"/>
  <npc id="witch" type="Witch" group="coven"/>
  <player id="witch_3" pos="50,0,0"/>
  <at time="0"><expect entity="witch_1" present="no"/></at>
  <at time="1" every="1" until="2"><perceive npc="witch" event="call"/></at>
  <at time="3">
    <expect npc="witch_1, witch_2, witch_4, witch_5" type="Imp" inside="this_side" hp="100"/>
    <expect npc="witch_5" leader="witch"/>
    <strike entity="witch_1" by="witch_3" damage="40"/>
    <perceive npc="witch" event="mend" source="witch_1"/><expect npc="witch_1" hp="90"/>
    <perceive npc="witch" event="mend" source="witch_1"/><expect npc="witch_1" hp="100"/>
    <perceive npc="witch" event="bless" source="witch_4"/>
  </at>
  <happened say="Master!" times="4"/>
  <happened npc="witch_4" perceive="spell:self" type="luck"/>
  <never fault="*"/>
</scenario>
