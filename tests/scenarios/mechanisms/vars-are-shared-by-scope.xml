<scenario duration="3">
  <npctype name="t">
    <var name="own" value="0"/>
    <var name="ours" value="0" scope="group"/>
    <var name="everyones" value="0" scope="world"/>
    <var name="read_back" value="0"/>
    <behavior name="idle" initial="10" loop="yes"><wait duration="10"/></behavior>
    <react event="talk">
      <set name="own" value="amount"/>
      <set name="ours" value="amount"/>
      <set name="everyones" value="amount"/>
      <set name="read_back" value="ours + everyones"/>
    </react>
  </npctype>
  <npc id="a" type="t" group="red"/>
  <npc id="b" type="t" group="red"/>
  <npc id="c" type="t" group="blue"/>
  <at time="1"><perceive npc="a" event="talk" amount="7"/></at>
  <at time="2">
    <expect npc="a" vars="own=7, read_back=14"/>
    <expect npc="b" vars="own=0, ours=7, everyones=7"/>
    <expect npc="c" vars="own=0, ours=0, everyones=7"/>
    <npc id="late" type="t" group="red"/>
  </at>
  <!-- A newcomer's declaration does not reset them. -->
  <at time="3"><expect npc="a, late" vars="ours=7, everyones=7"/></at>
  <never fault="*"/>
</scenario>
