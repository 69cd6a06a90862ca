<!-- R2. A refusal does not restart it, and the reaction beside it has none. -->
<scenario duration="4">
  <npctype name="Slow">
    <behavior name="note"><wait duration="60"/></behavior>
    <react event="poke" cooldown="2" behavior="note" delta="100"/>
    <react event="poke" behavior="note" delta="1"/>
  </npctype>
  <npc id="n" type="Slow"/>
  <at time="1"><perceive npc="n" event="poke"/><perceive npc="n" event="poke"/><expect npc="n" needs="note=102"/></at>
  <at time="2.99"><perceive npc="n" event="poke"/><expect npc="n" needs="note=103"/></at>
  <at time="3"><perceive npc="n" event="poke"/><expect npc="n" needs="note=204"/></at>
  <never fault="*"/>
</scenario>
