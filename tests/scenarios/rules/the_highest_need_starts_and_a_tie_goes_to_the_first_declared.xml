<!-- N3. No margin applies when nothing runs, and parents come first. -->
<scenario duration="4">
  <npctype name="Child" parent="Parent">
    <behavior name="own" initial="50" completion_decay="-1"><wait duration="1"/></behavior>
    <behavior name="own_too" initial="50" completion_decay="-1"><wait duration="1"/></behavior>
    <behavior name="highest" initial="51" completion_decay="-1"><wait duration="1"/></behavior>
  </npctype>
  <npctype name="Parent">
    <behavior name="inherited" initial="50" completion_decay="-1"><wait duration="1"/></behavior>
  </npctype>
  <npc id="n" type="Child"/>
  <at time="0"><expect npc="n" running="highest"/></at>
  <at time="1"><expect npc="n" running="inherited"/></at>
  <at time="2"><expect npc="n" running="own"/></at>
  <at time="3"><expect npc="n" running="own_too"/></at>
  <at time="4"><expect npc="n" running=""/></at>
  <never fault="*"/>
</scenario>
