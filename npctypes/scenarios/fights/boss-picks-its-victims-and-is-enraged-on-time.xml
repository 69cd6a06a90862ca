<scenario duration="70">
  <npc id="boss" type="raid_boss" hp="1000" vars="enrage_after=60"/>
  <player id="tank" pos="0,0,-2"/>
  <player id="rogue" pos="0,0,3"/>
  <player id="mage" pos="10,0,0"/>
  <at time="1">
    <strike entity="boss" by="tank" damage="100"/>
    <strike entity="boss" by="rogue" damage="50"/>
    <strike entity="boss" by="mage" damage="10"/>
  </at>
  <at time="14"><expect npc="boss" known="Victim=rogue" target="tank"/></at>
  <happened say="Enough!" from="61" to="61" times="1"/>
  <at time="62"><expect npc="boss" vars="power=5"/></at>
  <never hit="rogue, mage"/>
  <never fault="*"/>
</scenario>
