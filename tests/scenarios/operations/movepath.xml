<!-- A movepath walks a named path either way, resumes where it was, and fails on a path that does not exist. -->
<scenario duration="15">
  <path id="ramp" points="0,0,0; 4,0,0; 4,0,4"/>

  <npctype name="Onward">
    <behavior name="act" initial="50" completion_decay="-1"><movepath path="ramp" vel="2" anim="climb"/></behavior>
  </npctype>
  <npc id="onward" type="Onward"/>

  <npctype name="Back">
    <behavior name="act" initial="50" completion_decay="-1">
      <movepath path="ramp" direction="REVERSE" vel="2"/>
    </behavior>
  </npctype>
  <npc id="back" type="Back" pos="4,0,4"/>

  <npctype name="Paused">
    <behavior name="act" initial="50" completion_decay="-1" resume="yes"><movepath path="ramp" vel="2"/></behavior>
    <behavior name="flinch"><wait duration="2"/></behavior>
    <react event="poke" behavior="flinch"/>
  </npctype>
  <npc id="paused" type="Paused"/>

  <npctype name="Lost">
    <behavior name="act" initial="50" completion_decay="-1"><movepath path="stairs"/></behavior>
  </npctype>
  <npc id="lost" type="Lost"/>

  <at time="2"><expect npc="onward, back" near="4,0,0" within="0.3"/></at>
  <at time="3"><perceive npc="paused" event="poke"/></at>
  <at time="7"><expect npc="onward, paused" near="4,0,4" within="0.01"/><expect npc="back" near="0,0,0" within="0.01"/></at>
  <happened npc="onward" animate="climb"/>
  <happened npc="lost" fail="act"/>
  <never fault="*"/>
</scenario>
