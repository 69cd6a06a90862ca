<!-- T5, R1. A percept to self is offered at once, and a delay of 0 is no delay. -->
<scenario duration="1">
  <npctype name="Plain">
    <behavior name="boast" initial="50"><percept event="scare"/><talk text="too late" target="no"/></behavior>
    <behavior name="flee"><wait duration="60"/></behavior>
    <react event="scare" behavior="flee"/>
  </npctype>
  <npctype name="ZeroDelay" parent="Plain">
    <behavior name="boast" initial="50"><percept event="scare" delayed="0"/><talk text="too late" target="no"/></behavior>
  </npctype>
  <npc id="plain" type="Plain"/>
  <npc id="zero" type="ZeroDelay"/>
  <happened start="flee" to="0" times="2"/>
  <never say="too late"/>
  <never fault="*"/>
</scenario>
