<!-- N8. The fault names both behaviors. A perception still changes needs, but the switch waits. -->
<scenario duration="1.2">
  <npctype name="Echo" think="1">
    <behavior name="ping" initial="1" completion_decay="-1"><percept event="pong"/></behavior>
    <behavior name="pong" completion_decay="-1"><percept event="ping"/></behavior>
    <behavior name="rest"><wait duration="60"/></behavior>
    <react event="ping" behavior="ping" absolute="1"/>
    <react event="pong" behavior="pong" absolute="1"/>
    <react event="hush" behavior="rest" delta="100"/>
  </npctype>
  <npc id="n" type="Echo"/>
  <at time="0.5"><perceive npc="n" event="hush"/><expect npc="n" not_running="rest" needs="rest=100"/></at>
  <happened fault="`ping`, `pong`" to="0" times="1"/>
  <happened containing="rest=100" from="0.5" to="0.5"/>
  <happened start="rest" from="1" to="1"/>
</scenario>
