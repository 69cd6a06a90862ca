<!-- N5. Whether that ended its run or came while it waited. A need that is only lowered keeps the place. -->
<scenario duration="5">
  <npctype name="Reader">
    <behavior name="read" initial="50" resume="yes"><wait duration="60"/></behavior>
    <behavior name="answer"><wait duration="2"/></behavior>
    <react event="knock" behavior="answer"/>
    <react event="add" behavior="read" delta="amount"/>
  </npctype>
  <npc id="running" type="Reader"/>
  <npc id="waiting" type="Reader"/>
  <npc id="lowered" type="Reader"/>
  <at time="1"><perceive npc="waiting, lowered" event="knock"/></at>
  <at time="2">
    <perceive npc="running, waiting" event="add" amount="-50"/>
    <perceive npc="lowered" event="add" amount="-49"/>
  </at>
  <at time="2.5"><perceive npc="running, waiting, lowered" event="add" amount="50"/></at>
  <happened npc="running, waiting" start="read" from="2.5" times="2"/>
  <happened npc="lowered" resume="read" from="3" to="3"/>
  <never fault="*"/>
</scenario>
