<!-- A wait lasts its duration and up to `random` more. It reads game time and buffers, and takes no time at 0. -->
<scenario duration="40" step="0.5">
  <npctype name="Plain">
    <behavior name="act" initial="50" completion_decay="-1"><wait duration="2.25" anim="stand"/></behavior>
  </npctype>
  <npc id="plain" type="Plain"/>

  <npctype name="Spread">
    <behavior name="act" initial="50" completion_decay="-1"><wait duration="2" random="4"/></behavior>
  </npctype>
  <npc id="spread" type="Spread" count="20"/>

  <npctype name="GameTime">
    <behavior name="act" initial="50" completion_decay="-1"><wait duration="0:3"/></behavior>
  </npctype>
  <npc id="game_time" type="GameTime"/>

  <npctype name="Buffered">
    <behavior name="act" initial="50" completion_decay="-1"><wait duration="$NBUFFER[Rest]"/></behavior>
  </npctype>
  <npc id="buffered" type="Buffered" texts="Rest=4"/>

  <npctype name="NoTime">
    <behavior name="act" initial="50" completion_decay="-1">
      <wait duration="0"/>
      <wait duration="-3"/>
    </behavior>
  </npctype>
  <npc id="no_time" type="NoTime"/>

  <happened npc="plain" animate="stand" to="0"/>
  <happened npc="plain" complete="act" from="2.25" to="2.25"/>
  <happened npc="spread" complete="act" from="2" to="6" times="20"/>
  <happened npc="spread" complete="act" to="4" times="4..16"/>
  <happened npc="game_time" complete="act" from="30" to="30"/>
  <happened npc="buffered" complete="act" from="4" to="4"/>
  <happened npc="no_time" complete="act" to="0"/>
  <never fault="*"/>
</scenario>
