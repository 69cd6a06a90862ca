<!-- T5. The hate that arrives on the beat is already there when melee looks, so it does not calm down. -->
<scenario duration="1">
  <npctype name="Brooder">
    <behavior name="fight" initial="100">
      <locate obj="player"/>
      <percept event="grudge" delayed="0.2"/>
      <melee/>
    </behavior>
    <react event="grudge"><hate_list delta="1"/></react>
  </npctype>
  <npc id="n" type="Brooder"/>
  <player id="ann" pos="1,0,0"/>
  <at time="1"><expect npc="n" needs="fight=100"/></at>
  <happened command="attack" from="0.2" to="0.2"/>
  <never fault="*"/>
</scenario>
