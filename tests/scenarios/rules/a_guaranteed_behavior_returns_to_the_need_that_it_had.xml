<!-- N7. On completion and on failure, to the need before the first of two raises; but -1 still means 0. -->
<scenario duration="3">
  <npctype name="Completes">
    <behavior name="idle" initial="50"><wait duration="60"/></behavior>
    <behavior name="errand" initial="7" completion_decay="20"><wait duration="1"/></behavior>
    <react event="go" behavior="errand"/>
  </npctype>
  <npctype name="Fails" parent="Completes">
    <behavior name="errand" initial="7" completion_decay="20"><wait duration="1"/><locate obj="player"/></behavior>
  </npctype>
  <npctype name="Clears" parent="Completes">
    <behavior name="errand" initial="7" completion_decay="-1"><wait duration="1"/></behavior>
  </npctype>
  <npc id="completes" type="Completes"/>
  <npc id="fails" type="Fails"/>
  <npc id="clears" type="Clears"/>
  <at time="1">
    <perceive npc="completes, fails, clears" event="go"/>
    <perceive npc="completes, fails, clears" event="go"/>
    <expect npc="completes, fails, clears" running="errand" needs="errand=100"/>
  </at>
  <at time="2">
    <expect npc="completes, fails" running="idle" needs="errand=7"/>
    <expect npc="clears" running="idle" needs="errand=0"/>
  </at>
  <happened npc="fails" fail="errand"/>
  <never fault="*"/>
</scenario>
