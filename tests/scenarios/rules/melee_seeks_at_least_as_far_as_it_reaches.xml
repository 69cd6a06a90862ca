<!-- H3. -->
<scenario duration="2">
  <npctype name="Brawler">
    <behavior name="fight"><melee seek_range="1" melee_range="3"/></behavior>
    <react event="attack" behavior="fight" delta="100"/>
  </npctype>
  <npc id="n" type="Brawler"/>
  <player id="ann" pos="2.5,0,0"/>
  <at time="1"><perceive npc="n" event="attack" source="ann"/></at>
  <at time="2"><expect npc="n" needs="fight=100"/></at>
  <happened command="attack" times="1"/>
  <never fault="*"/>
</scenario>
