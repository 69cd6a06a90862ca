<!-- N1. By drift, by each kind of reaction and by completion. With no `min` it goes negative. -->
<scenario duration="6">
  <npctype name="Bounded">
    <behavior name="main" initial="100" decay="50" min="80" completion_decay="-1"><wait duration="5"/></behavior>
    <behavior name="capped" growth="50" min="5" max="20"><wait duration="60"/></behavior>
    <behavior name="still" min="5" max="20"><wait duration="60"/></behavior>
    <behavior name="free"><wait duration="60"/></behavior>
    <react event="add" behavior="still, free" delta="amount"/>
    <react event="set" behavior="still" absolute="amount"/>
    <react event="must" behavior="still"/>
  </npctype>
  <npc id="n" type="Bounded"/>
  <at time="2">
    <expect npc="n" needs="main=80, capped=20, still=5"/>
    <perceive npc="n" event="add" amount="30"/>
    <expect npc="n" needs="still=20, free=30"/>
    <perceive npc="n" event="add" amount="-70"/>
    <expect npc="n" needs="still=5, free=-40"/>
    <perceive npc="n" event="must"/>
    <expect npc="n" running="main" needs="still=20"/>
    <perceive npc="n" event="set" amount="0"/>
    <expect npc="n" needs="still=5"/>
  </at>
  <at time="5"><expect npc="n" running="main" needs="main=80"/></at>
  <happened complete="main"/>
  <never fault="*"/>
</scenario>
