<!-- N8. There are six wakes in the first second: the first tick and five beats. -->
<scenario duration="1">
  <npctype name="Completes">
    <behavior name="blink" initial="50"><emote cmd="blink"/></behavior>
    <behavior name="lower" initial="40"><wait duration="60"/></behavior>
  </npctype>
  <npctype name="Loops" parent="Completes">
    <behavior name="blink" initial="50" loop="yes"><emote cmd="blink"/></behavior>
  </npctype>
  <npctype name="Fails" parent="Completes">
    <behavior name="blink" initial="50"><emote cmd="blink"/><locate obj="player"/></behavior>
  </npctype>
  <npc id="completes" type="Completes"/>
  <npc id="loops" type="Loops"/>
  <npc id="fails" type="Fails"/>
  <happened npc="completes" command="emote" times="6"/>
  <happened npc="loops" command="emote" times="6"/>
  <happened npc="fails" command="emote" times="6"/>
  <never start="lower"/>
  <never fault="*"/>
</scenario>
