<scenario duration="12">
  <floor from="-30,0,-30" to="30,0,30"/>
  <floor from="-8,2.8,-8" to="8,2.8,8"/>
  <npc id="caster" type="caster"/>
  <npc id="boss" type="raid_boss" pos="1,0,0"/>
  <player id="p" pos="0,2.8,1"/>
  <at time="0" every="1"><strike entity="caster, boss" by="p" damage="0.1"/></at>
  <never command="cast"/>
  <never fault="*"/>
</scenario>
