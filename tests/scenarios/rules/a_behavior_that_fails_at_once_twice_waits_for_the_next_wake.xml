<!-- N8. Each failure raises a behavior that asks for another try, which would otherwise end in a fault. -->
<scenario duration="0.3">
  <npctype name="Stubborn">
    <behavior name="seek" initial="50" completion_decay="-1" failure="missed"><locate obj="player"/></behavior>
    <behavior name="insist" completion_decay="-1"><percept event="again"/></behavior>
    <react event="missed" behavior="insist"/>
    <react event="again" behavior="seek"/>
  </npctype>
  <npc id="n" type="Stubborn"/>
  <happened fail="seek" to="0" times="2"/>
  <happened fail="seek" from="0.2" to="0.2" times="2"/>
  <never fault="*"/>
</scenario>
