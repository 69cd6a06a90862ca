<!-- The raiders stand still and take no harm, so the scenario decides how the fight goes. -->
<scenario duration="100">
  <npc id="boss" type="raid_boss" hp="1000"/>
  <player id="tank" pos="0,0,-2"/>
  <player id="rogue" pos="0,0,3"/>
  <player id="mage" pos="10,0,0"/>
  <at time="1">
    <strike entity="boss" by="tank" damage="100"/>
    <strike entity="boss" by="rogue" damage="50"/>
    <strike entity="boss" by="mage" damage="10"/>
  </at>
  <happened command="cast" containing="cleave" from="5" to="9.1" times="1"/>
  <happened command="cast" containing="hateful_bolt" from="9" to="13.1" times="1"/>
  <never command="cast" containing="meteor" to="20"/>

  <at time="20"><strike entity="boss" by="tank" damage="200"/></at>
  <at time="21"><expect npc="boss" vars="phase=2"/></at>
  <happened command="cast" containing="meteor" from="23" to="26.3" times="1"/>
  <happened npc="boss_1" hit="tank"/>
  <happened npc="boss_2" hit="tank"/>

  <at time="40"><strike entity="boss" by="tank" damage="400"/></at>
  <at time="41"><expect npc="boss" vars="phase=3"/><expect npc="boss_3" type="raid_healer"/></at>
  <at time="59"><expect npc="boss" hp="380..400"/></at>

  <at time="60"><kill entity="tank, rogue, mage"/></at>
  <at time="65">
    <expect npc="boss" vars="phase=1" hp="1000" running="stand"/>
    <expect entity="boss_1, boss_2, boss_3" present="no"/>
  </at>
  <never command="cast" from="60.1" to="82.9"/>

  <at time="80"><revive entity="tank"/><strike entity="boss" by="tank" damage="400"/></at>
  <happened command="cast" containing="cleave" from="84" to="88.1" times="1"/>
  <happened command="summon" times="3"/>
  <never fault="*"/>
</scenario>
