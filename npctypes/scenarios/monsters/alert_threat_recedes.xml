<!-- A walk to the threat ends when the threat moves too far off. -->
<scenario duration="8">
  <load path="../../monsters"/>
  <npc id="m" type="nosalis"/>
  <at time="1"><perceive npc="m" event="threat" type="alert" pos="0,0,-20"/></at>
  <at time="4"><perceive npc="m" event="threat" type="alert" pos="0,0,-90"/></at>
  <always npc="m" near="0,0,-3" from="4"/>
  <in_order npc="m">
    <happened call="threat_inspection" from="4" to="4"/>
    <happened animate="look_at_threat"/>
    <happened complete="alert"/>
  </in_order>
  <never fault="*"/>
</scenario>
