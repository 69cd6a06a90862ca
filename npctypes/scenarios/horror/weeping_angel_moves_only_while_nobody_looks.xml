<!-- Ann's body faces it throughout. Only her eyes move. -->
<scenario duration="12">
  <load path="../../horror"/>
  <npc id="angel" type="weeping_angel" heading="180"/>
  <player id="ann" pos="0,0,-15" heading="180" hp="100"/>
  <always from="0.1" to="3" npc="angel" running="freeze" near="0,0,0" within="0.01"/>
  <at time="3"><set entity="ann" gaze="90"/></at>
  <at time="3.2"><expect npc="angel" running="hunt" speed="0.5..3"/></at>
  <at time="4"><expect npc="angel" speed="6" looking="ann"/><set entity="ann" gaze="ahead"/></at>
  <always from="4.1" to="7" npc="angel" running="freeze" speed="0"/>
  <at time="7"><set entity="ann" gaze="90"/></at>
  <happened hit="ann" from="8" to="9.5" times="1"/>
  <happened hit="ann" from="10.5" to="11" times="1"/>
  <never start="lurk" from="1"/>
  <happened command="hold_pose" times="4"/>
  <never fault="*"/>
</scenario>
