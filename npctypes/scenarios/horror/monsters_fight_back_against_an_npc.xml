<!-- Neither minds the dog beside it, nor the bandit until he strikes. -->
<scenario duration="12">
  <npc id="stalker" type="stalker"/><character id="bandit" pos="0,0,3"/><npc id="dog" type="pet" pos="1,0,-2"/>
  <npc id="angel" type="weeping_angel" pos="100,0,0"/><npc id="thug" type="pet" pos="100,0,3"/>
  <at time="1"><strike entity="stalker" by="bandit"/><strike entity="angel" by="thug"/></at>
  <never start="hunt" to="1"/>
  <happened npc="stalker" hit="bandit" times="2.."/>
  <happened npc="angel" hit="thug" times="2.."/>
  <never hit="dog"/>
  <never fault="*"/>
</scenario>
