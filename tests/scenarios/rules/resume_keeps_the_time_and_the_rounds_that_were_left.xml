<!-- N5. Six seconds of work are broken off for 1 s at 3.25 s, in the second round of both loops. -->
<scenario duration="10">
  <npctype name="Base" template="yes">
    <behavior name="flinch"><wait duration="1"/></behavior>
    <react event="poke" behavior="flinch"/>
    <routine name="chores">
      <loop iterations="3"><loop iterations="2"><wait duration="1"/></loop></loop>
    </routine>
  </npctype>
  <npctype name="Resumes" parent="Base">
    <behavior name="work" initial="50" completion_decay="-1" resume="yes"><call routine="chores"/></behavior>
  </npctype>
  <npctype name="Restarts" parent="Base">
    <behavior name="work" initial="50" completion_decay="-1"><call routine="chores"/></behavior>
  </npctype>
  <npc id="resumes" type="Resumes"/>
  <npc id="restarts" type="Restarts"/>
  <at time="3.25"><perceive npc="resumes, restarts" event="poke"/></at>
  <happened npc="resumes" resume="work" from="4.25" to="4.25"/>
  <happened npc="resumes" complete="work" from="7" to="7"/>
  <happened npc="restarts" start="work" from="4.25" to="4.25"/>
  <never npc="restarts" complete="work"/>
  <never fault="*"/>
</scenario>
