<!-- By distance alone both are near enough already. -->
<scenario duration="30">
  <floor from="-30,0,-30" to="30,0,30"/>
  <floor from="-8,2.8,-8" to="8,2.8,8"/>
  <ramp from="18,0,0" to="8,2.8,0" width="2"/>
  <player id="ann" pos="0,2.8,0"/>
  <player id="bob" pos="0,2.8,6"/>
  <npc id="gus" type="guard" vars="leash=50, reach=3"/>
  <npc id="rex" type="pet" owner="bob" pos="0,0,6"/>
  <region id="upstairs" from="-8,2.8,-8" to="8,2.8,8" height="1"/>
  <at time="0" every="2"><strike entity="gus" by="ann"/></at>
  <never command="attack" to="4"/>
  <happened npc="gus" hit="ann"/>
  <at time="30"><expect npc="gus, rex" inside="upstairs"/><expect npc="rex" near="bob" within="2.5"/></at>
  <never fault="*"/>
</scenario>
