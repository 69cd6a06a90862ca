<!-- A variable that reads another follows whichever override that one has. -->
<scenario duration="3">
  <npctype name="parent">
    <var name="double" value="2 * base"/>
    <var name="base" value="1"/>
    <var name="word" text="plain"/>
    <behavior name="speak" initial="10" completion_decay="-1">
      <wait duration="double / 10"/>
      <talk text="${word}" target="no"/>
      <set name="base" value="base + 100"/>
      <set name="word" text="spent"/>
    </behavior>
  </npctype>
  <npctype name="child" parent="parent">
    <var name="base" value="5"/>
    <var name="word" text="fancy"/>
  </npctype>
  <npc id="a" type="parent"/>
  <npc id="b" type="child"/>
  <npc id="c" type="child" vars="base=10" texts="word=own"/>
  <happened npc="a" say="plain" from="0.2" to="0.2"/>
  <happened npc="b" say="fancy" from="1" to="1"/>
  <happened npc="c" say="own" from="2" to="2"/>
  <!-- It was worked out once, at the spawn. -->
  <at time="3"><expect npc="b" vars="base=105, double=10" texts="word=spent"/></at>
  <never fault="*"/>
</scenario>
