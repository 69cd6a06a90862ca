<!-- R1. Parents come first. Each reaction appends its digit to the need. -->
<scenario duration="1">
  <npctype name="Child" parent="Parent">
    <react event="count" condition="2 > 0" behavior="note" absolute="10 * need(note) + 2"/>
    <react event="count" condition="3 > 0" behavior="note" absolute="10 * need(note) + 3"/>
  </npctype>
  <npctype name="Parent">
    <behavior name="note"><wait duration="60"/></behavior>
    <react event="count" behavior="note" absolute="10 * need(note) + 1"/>
    <react event="other" behavior="note" delta="1000"/>
  </npctype>
  <npc id="n" type="Child"/>
  <at time="0.5"><perceive npc="n" event="count"/></at>
  <at time="1"><expect npc="n" needs="note=123"/></at>
  <happened perceive="count" times="1"/>
  <never fault="*"/>
</scenario>
