<!-- The place is passed through two calls, and the walk still turns when it changes. -->
<scenario duration="10">
  <npctype name="t" vel="2">
    <behavior name="look" completion_decay="-1"><call routine="outer" spot="Noise"/></behavior>
    <routine name="outer"><param name="spot" type="place"/><call routine="inner" goal="spot"/></routine>
    <routine name="inner"><param name="goal" type="place"/><navigate to="goal"/></routine>
    <react event="talk" behavior="look" remember="Noise"/>
  </npctype>
  <npc id="a" type="t"/>
  <at time="0"><perceive npc="a" event="talk" pos="20,0,0"/></at>
  <at time="2"><expect npc="a" near="4,0,0" within="0.2"/><perceive npc="a" event="talk" pos="4,0,6"/></at>
  <at time="6"><expect npc="a" near="4,0,6" within="0.2" running=""/></at>
  <happened start="look" times="1"/>
  <never fault="*"/>
</scenario>
