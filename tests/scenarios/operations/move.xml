<!-- A move goes forward for a time, turning as it is told, and resumes with the time that was left. -->
<scenario duration="8">
  <npctype name="Straight">
    <behavior name="act" initial="50" completion_decay="-1"><move duration="2" vel="3" anim="run"/></behavior>
  </npctype>
  <npc id="straight" type="Straight" heading="90"/>

  <npctype name="Left">
    <behavior name="act" initial="50" completion_decay="-1"><move duration="2" ang_vel="45"/></behavior>
  </npctype>
  <npc id="left" type="Left"/>

  <npctype name="Right">
    <behavior name="act" initial="50" completion_decay="-1"><move duration="2" ang_vel="45" angle="-1"/></behavior>
  </npctype>
  <npc id="right" type="Right"/>

  <npctype name="Nowhere">
    <behavior name="act" initial="50" completion_decay="-1"><move/></behavior>
  </npctype>
  <npc id="nowhere" type="Nowhere"/>

  <npctype name="Paused">
    <behavior name="act" initial="50" completion_decay="-1" resume="yes"><move duration="4" vel="1"/></behavior>
    <behavior name="flinch"><wait duration="2"/></behavior>
    <react event="poke" behavior="flinch"/>
  </npctype>
  <npc id="paused" type="Paused"/>

  <at time="1"><perceive npc="paused" event="poke"/></at>
  <at time="8">
    <expect npc="straight" near="-6,0,0" within="0.01"/>
    <expect npc="left" heading="90"/>
    <expect npc="right" heading="270"/>
    <expect npc="paused" near="0,0,-4" within="0.01"/>
  </at>
  <happened npc="straight" animate="run"/>
  <happened npc="nowhere" complete="act" to="0"/>
  <happened npc="paused" complete="act" from="6" to="6"/>
  <never fault="*"/>
</scenario>
