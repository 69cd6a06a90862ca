<!-- R2. It is an expression or the name of a formula. -->
<scenario duration="2">
  <formula name="is_big" value="amount > 5"/>
  <npctype name="Judge">
    <behavior name="note"><wait duration="60"/></behavior>
    <react event="hit" condition="amount" behavior="note" delta="1"/>
    <react event="hit" condition="is_big" behavior="note" delta="10"/>
  </npctype>
  <npc id="n" type="Judge"/>
  <at time="1">
    <perceive npc="n" event="hit" amount="0"/>
    <expect npc="n" needs="note=0"/>
    <perceive npc="n" event="hit" amount="-0.5"/>
    <expect npc="n" needs="note=1"/>
    <perceive npc="n" event="hit" amount="6"/>
    <expect npc="n" needs="note=12"/>
  </at>
  <never fault="*"/>
</scenario>
