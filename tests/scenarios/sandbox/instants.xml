<!-- A command takes effect at its own instant, however long the step is. -->
<scenario duration="4" step="1">
  <npctype name="Late">
    <behavior name="dart" initial="1" completion_decay="-1"><wait duration="0.25"/><move duration="0.5" vel="2"/></behavior>
  </npctype>
  <npctype name="Round">
    <behavior name="lap" initial="1" completion_decay="-1"><circle radius="1" angle="180" vel="1"/></behavior>
  </npctype>
  <npctype name="Turner">
    <behavior name="turn" initial="1" completion_decay="-1"><rotate type="absolute" value="270" ang_vel="30"/></behavior>
  </npctype>
  <npc id="late" type="Late"/>
  <npc id="round" type="Round"/>
  <npc id="turner" type="Turner"/>
  <at time="1">
    <expect npc="late" near="0,0,-1" within="0.001"/>
    <expect npc="turner" heading="330"/>
  </at>
  <at time="4">
    <expect npc="round" near="2,0,0" within="0.01" heading="179.9..180.1"/>
    <expect npc="turner" heading="270" running=""/>
  </at>
  <never fault="*"/>
</scenario>
