<!-- N5. The event finds `walk` still running, and what it raises beats the rival that caused it. -->
<scenario duration="2">
  <npctype name="Walker">
    <behavior name="walk" initial="50" interrupt="stopped"><move duration="60"/></behavior>
    <behavior name="rival"><wait duration="60"/></behavior>
    <behavior name="grumble"><wait duration="60"/></behavior>
    <react event="poke" behavior="rival" delta="100"/>
    <react event="stopped" only_interrupt="walk" behavior="grumble" delta="101"/>
  </npctype>
  <npc id="n" type="Walker"/>
  <at time="1"><perceive npc="n" event="poke"/></at>
  <in_order from="1" to="1">
    <happened command="cancel"/>
    <happened perceive="stopped"/>
    <happened start="grumble"/>
  </in_order>
  <happened command="cancel" times="1"/>
  <never start="rival"/>
  <never fault="*"/>
</scenario>
