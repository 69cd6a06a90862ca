<!-- A thief as fast as the pets and the fighter runs for miles. A pet that is shut in far from its owner still defends itself. -->
<scenario duration="60" step="0.1">
  <player id="ann"/>
  <npc id="rex" type="pet" owner="ann"/><npc id="stray" type="pet"/><npc id="fighter" type="fighter"/>
  <character id="thief" pos="5,0,0"/>
  <wall from="-3,0,97" via="3,0,97; 3,0,103; -3,0,103" to="-3,0,97"/>
  <npc id="penned" type="pet" owner="ann" pos="0,0,100"/><character id="bully" pos="1,0,100"/>

  <at time="1">
    <strike entity="rex, stray, fighter" by="thief"/><walk entity="thief" to="999,0,0" speed="4"/>
    <strike entity="penned" by="bully"/>
  </at>
  <at time="60"><expect npc="rex" running="rest" near="ann" within="4"/><expect npc="stray" running="rest"/></at>

  <at time="60"><expect npc="fighter" running="stand" near="0,0,0"/></at>

  <always npc="rex" near="ann" within="42"/>
  <happened npc="penned" hit="bully" times="50.."/>
  <never npc="penned" start="follow"/>
  <never fault="*"/>
</scenario>
