<scenario duration="30">
  <npc id="kobold" type="coward" group="den" hp="100"/>
  <npc id="brute" type="fighter" group="den" pos="35,0,0"/>
  <npc id="loner" type="coward" hp="100" pos="0,0,-3"/>
  <player id="ann" pos="0,0,-1.5"/>
  <at time="1"><strike entity="kobold" by="ann" damage="20"/></at>
  <at time="4"><strike entity="kobold, loner" by="ann" damage="75"/></at>
  <in_order>
    <happened npc="kobold" hit="ann"/>
    <happened npc="kobold" start="fetch_help"/>
    <happened npc="brute" perceive="help"/>
    <happened npc="kobold" hit="ann"/>
  </in_order>
  <happened npc="brute" hit="ann" from="15"/>
  <happened start="fetch_help" times="1"/>
  <never npc="loner" start="fetch_help"/>
  <never fault="*"/>
</scenario>
