<!-- I1. Each reaction appends its digit to the need. The types are written children first. -->
<scenario duration="2">
  <npctype name="Child" parent="Left, Right">
    <react event="count" condition="4 > 0" behavior="note" absolute="10 * need(note) + own"/>
    <var name="own" value="left + right - 1"/>
  </npctype>
  <npctype name="Right" parent="Root">
    <var name="right" value="3"/>
    <react event="count" condition="3 > 0" behavior="note" absolute="10 * need(note) + right"/>
  </npctype>
  <npctype name="Left" parent="Root">
    <var name="left" value="2"/>
    <react event="count" condition="2 > 0" behavior="note" absolute="10 * need(note) + left"/>
  </npctype>
  <npctype name="Root">
    <behavior name="note"><wait duration="60"/></behavior>
    <react event="count" behavior="note" absolute="10 * need(note) + 1"/>
  </npctype>
  <npc id="n" type="Child"/>
  <at time="1"><perceive npc="n" event="count"/><expect npc="n" needs="note=1234"/></at>
  <never fault="*"/>
</scenario>
