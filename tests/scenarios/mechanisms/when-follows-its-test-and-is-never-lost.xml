<scenario duration="10">
  <npctype name="t">
    <var name="cold" value="0"/>
    <behavior name="idle" initial="10" loop="yes"><wait duration="100"/></behavior>
    <behavior name="shiver" when="cold > 0" need="20 * cold" loop="yes"><wait duration="100"/></behavior>
    <behavior name="chat"><wait duration="2"/></behavior>
    <react event="talk" behavior="chat" delta="500"/>
    <react event="attack" behavior="chat" absolute="0"/>
  </npctype>
  <npc id="a" type="t"/>
  <!-- The margin counts for it as for any other. -->
  <at time="1"><write npc="a" vars="cold=1"/></at>
  <at time="1.5"><expect npc="a" running="idle" needs="shiver=20"/><write npc="a" vars="cold=2"/></at>
  <at time="2"><expect npc="a" running="shiver" needs="shiver=40"/><write npc="a" vars="cold=0"/></at>
  <at time="2.5"><expect npc="a" running="idle" needs="shiver=0"/><perceive npc="a" event="talk"/></at>
  <!-- It comes true at a bad moment, and still has its turn. -->
  <at time="3"><write npc="a" vars="cold=2"/></at>
  <at time="4"><expect npc="a" running="chat"/><perceive npc="a" event="attack"/><expect npc="a" running="shiver"/></at>
  <never fault="*"/>
</scenario>
