<!-- With no margin a lead of 1 interrupts, and `completion_decay="-1"` zeroes a need after a guaranteed run. -->
<scenario duration="4">
  <npctype name="New">
    <behavior name="stand" initial="50" loop="yes"><wait duration="9"/></behavior>
    <behavior name="nod" completion_decay="-1"><wait duration="0.5"/></behavior>
    <behavior name="wave" initial="20"><wait duration="0.5"/></behavior>
    <react event="greeted" behavior="nod" delta="51"/>
    <react event="hailed" behavior="wave"/>
  </npctype>
  <npctype name="Old" parent="New" preemption_margin="0">
    <behavior name="wave" extend="yes" completion_decay="-1"/>
  </npctype>
  <npc id="new" type="New"/>
  <npc id="old" type="Old"/>
  <at time="1"><broadcast event="greeted"/></at>
  <at time="1.2"><expect npc="new" running="stand"/><expect npc="old" running="nod"/></at>
  <at time="2"><broadcast event="hailed"/></at>
  <at time="4"><expect npc="new" needs="wave=20"/><expect npc="old" needs="wave=0"/></at>
  <never fault="*"/>
</scenario>
