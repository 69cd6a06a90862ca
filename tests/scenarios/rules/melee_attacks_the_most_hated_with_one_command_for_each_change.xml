<!-- H3. It attacks at its start, and changes on a beat. The most hated of all is beyond `seek_range`. -->
<scenario duration="4">
  <npctype name="Brawler">
    <behavior name="fight"><melee seek_range="10" melee_range="2"/></behavior>
    <react event="damage" weight="1" behavior="fight" absolute="100"/>
  </npctype>
  <npc id="n" type="Brawler"/>
  <player id="ann" pos="1,0,0"/>
  <player id="bob" pos="2,0,0"/>
  <player id="far" pos="11,0,0"/>
  <at time="0.5">
    <perceive npc="n" event="damage" source="far" amount="99"/>
    <perceive npc="n" event="damage" source="ann" amount="5"/>
  </at>
  <at time="2.1"><perceive npc="n" event="damage" source="bob" amount="6"/></at>
  <at time="4"><expect npc="n" running="fight" needs="fight=100"/></at>
  <happened command="attack" containing="ann" from="0.5" to="0.5"/>
  <happened command="attack" containing="bob" from="2.2" to="2.2"/>
  <happened command="attack" times="2"/>
  <never fault="*"/>
</scenario>
