<scenario duration="6">
  <npctype name="t">
    <meter name="total" scope="group" max="100"/>
    <meter name="best" scope="group" max="100" combine="max"/>
    <meter name="timer" scope="group" initial="10" max="10" rate="-1">
      <level name="running" at="7"/>
    </meter>
    <behavior name="idle" initial="10" loop="yes"><wait duration="100"/></behavior>
    <react event="talk">
      <feed meter="total" amount="amount"/>
      <feed meter="best" amount="amount"/>
    </react>
    <react event="timer" type="none"/>
  </npctype>
  <npc id="n" type="t" count="3" group="red"/>
  <npc id="other" type="t" group="blue"/>
  <at time="1"><perceive npc="n1" event="talk" amount="2"/><perceive npc="n2" event="talk" amount="5"/></at>
  <at time="1.5"><perceive npc="n1" event="talk" amount="4"/></at>
  <at time="2">
    <expect npc="n" meters="total=11, best=6, timer=8"/>
    <expect npc="other" meters="total=0, best=0, timer=8"/>
  </at>
  <!-- In another second the count starts again. -->
  <at time="4"><perceive npc="n3" event="talk" amount="1"/></at>
  <at time="5"><expect group="red" meters="total=12, best=7"/></at>
  <happened npc="n" perceive="timer" times="3"/>
  <happened npc="n" perceive="timer" from="3" to="3.2" times="3"/>
  <never fault="*"/>
</scenario>
