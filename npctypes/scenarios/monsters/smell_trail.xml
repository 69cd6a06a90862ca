<!-- A dog sniffs, follows a trail round a corner to its end, inspects the spot and calms down. A nosalis smells
     nothing. -->
<scenario duration="24">
  <load path="../../monsters"/>
  <npc id="dog" type="dog"/>
  <npc id="nosalis" type="nosalis" pos="1,0,0" vars="rest_time=60"/>
  <player id="ann" pos="0,0,-4" crouching="yes" invisible="yes"/>
  <at time="0"><walk entity="ann" via="0,0,-14" to="10,0,-14" speed="4"/></at>
  <at time="6"><place entity="ann" pos="200,0,0"/></at>
  <in_order npc="dog">
    <happened call="reaction"/>
    <happened animate="sniff"/>
    <happened call="searching_for_source"/>
    <happened call="inspection"/>
    <happened call="calming_down"/>
    <happened complete="smell"/>
  </in_order>
  <eventually npc="dog" near="0,0,-14" within="2"/>
  <eventually npc="dog" near="10,0,-14" within="2.5"/>
  <happened call="searching_for_source" times="1"/>
  <never npc="nosalis" perceive="*"/>
  <never fault="*"/>
</scenario>
