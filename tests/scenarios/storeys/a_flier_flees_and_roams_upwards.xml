<!-- `low` has no vertical range, and so keeps to its level. The shipped harpy takes to the air as it strolls. -->
<scenario duration="300">
  <npctype name="Crow" flies="yes" allow="no-start">
    <behavior name="flee" completion_decay="-1"><navigate away_from="perception" distance="12" vel="6"/></behavior>
    <react event="boo" behavior="flee"/>
  </npctype>
  <npctype name="Hen" parent="Crow" vertical_range="0"/>
  <floor from="-60,0,-60" to="60,0,60"/>
  <region id="sky" from="-60,2,-60" to="60,2,60" height="8.1"/>
  <npc id="crow" type="Crow"/>
  <npc id="low" type="Hen"/>
  <npc id="harpy" type="harpy" pos="0,0,20"/>
  <at time="0"><perceive npc="crow, low" event="boo" pos="-1,0,0"/></at>
  <at time="3"><expect npc="crow" near="10.4,6,0" within="0.1"/><expect npc="low" near="12,0,0" within="0.1"/></at>
  <eventually npc="harpy" inside="sky"/>
  <never fault="*"/>
</scenario>
