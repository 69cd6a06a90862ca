<!-- A file's own operations of these names are only traced. -->
<scenario duration="1">
  <operation name="summon"><param name="type"/></operation>
  <npctype name="Judge"><behavior name="call" initial="1" completion_decay="-1"><summon type="Judge"/></behavior></npctype>
  <npc id="judge" type="Judge"/>
  <happened command="summon" times="1"/>
  <at time="1"><expect entity="judge_1" present="no"/></at>
  <never fault="*"/>
</scenario>
