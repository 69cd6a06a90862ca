<!-- N1. For the margin, for a tie and for being above 0. -->
<scenario duration="2">
  <npctype name="Fine">
    <behavior name="first"><wait duration="60"/></behavior>
    <behavior name="second"><wait duration="60"/></behavior>
    <react event="first" behavior="first" absolute="amount"/>
    <react event="second" behavior="second" absolute="amount"/>
  </npctype>
  <npc id="n" type="Fine"/>
  <at time="1">
    <perceive npc="n" event="first" amount="0.0005"/>
    <expect npc="n" running=""/>
    <perceive npc="n" event="first" amount="10"/>
    <perceive npc="n" event="second" amount="10.0005"/>
    <expect npc="n" running="first"/>
    <perceive npc="n" event="second" amount="34.998"/>
    <expect npc="n" running="first"/>
    <perceive npc="n" event="second" amount="34.9995"/>
    <expect npc="n" running="second"/>
  </at>
  <never fault="*"/>
</scenario>
