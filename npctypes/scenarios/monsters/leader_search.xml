<!-- A dog goes to a leader who is in uber alert, and inspects the ground there. It goes after the leader again only
     past the second distance, and stops when the leader calms down. -->
<scenario duration="28">
  <load path="../../monsters"/>
  <character id="handler" pos="0,0,-15"/>
  <npc id="dog" type="dog" leader="handler"/>
  <at time="1">
    <expect npc="dog" running="free"/>
    <set entity="handler" activity="uber_alert"/>
  </at>
  <at time="3.9"><expect npc="dog" near="handler" within="3.1" far="handler" beyond="2"/></at>
  <at time="8"><place entity="handler" pos="4,0,-15"/></at>
  <at time="16"><place entity="handler" pos="30,0,-15"/></at>
  <at time="26"><set entity="handler" activity="none"/></at>
  <at time="26.5"><expect npc="dog" running="free" near="handler" within="7"/></at>
  <in_order npc="dog">
    <happened call="leader_search"/>
    <happened animate="sniff_walk"/>
    <happened call="territory_inspection"/>
    <happened call="leader_search" from="16" to="16.3"/>
    <happened call="territory_inspection"/>
  </in_order>
  <happened call="leader_search" times="2"/>
  <never fault="*"/>
</scenario>
