<!-- R1. The first perception alone would have started `look`. -->
<scenario duration="2">
  <npctype name="Guard">
    <behavior name="stand" initial="50"><wait duration="60"/></behavior>
    <behavior name="look"><wait duration="60"/></behavior>
    <behavior name="duck"><wait duration="60"/></behavior>
    <react event="rustle" behavior="look" delta="100"/>
    <react event="arrow" only_interrupt="stand" behavior="duck" delta="101"/>
  </npctype>
  <npc id="n" type="Guard"/>
  <at time="1">
    <perceive npc="n" event="rustle"/>
    <perceive npc="n" event="arrow"/>
    <expect npc="n" running="duck"/>
  </at>
  <never start="look"/>
  <never fault="*"/>
</scenario>
