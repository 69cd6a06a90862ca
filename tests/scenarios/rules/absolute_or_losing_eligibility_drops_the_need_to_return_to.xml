<!-- N7. Those two then complete with the plain decay. A delta, or a rival's interruption, drops nothing. -->
<scenario duration="6">
  <npctype name="Runner">
    <behavior name="idle" initial="50"><wait duration="60"/></behavior>
    <behavior name="errand" initial="7" completion_decay="70"><wait duration="2"/></behavior>
    <behavior name="flinch"><wait duration="0.5"/></behavior>
    <react event="go" behavior="errand"/>
    <react event="poke" behavior="flinch"/>
    <react event="set" behavior="errand" absolute="amount"/>
    <react event="add" behavior="errand" delta="amount"/>
  </npctype>
  <npc id="set" type="Runner"/>
  <npc id="spent" type="Runner"/>
  <npc id="added" type="Runner"/>
  <npc id="poked" type="Runner"/>
  <at time="1"><perceive npc="set, spent, added, poked" event="go"/></at>
  <at time="2">
    <perceive npc="set" event="set" amount="90"/>
    <perceive npc="spent" event="add" amount="-75"/>
    <perceive npc="added" event="add" amount="15"/>
    <perceive npc="poked" event="poke"/>
  </at>
  <at time="2.5"><perceive npc="spent" event="add" amount="90"/></at>
  <at time="6">
    <expect npc="set, spent" running="idle" needs="errand=20"/>
    <expect npc="added, poked" running="idle" needs="errand=7"/>
  </at>
  <never fault="*"/>
</scenario>
