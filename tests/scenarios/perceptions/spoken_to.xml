<!-- A behavior raised by `spoken_to` can hold on through its own `interrupt` event, until the conversation ends. -->
<scenario duration="40" step="0.5">
  <npctype name="Clerk">
    <behavior name="file" initial="20" growth="5" loop="yes"><wait duration="1"/></behavior>
    <behavior name="attend" loop="yes" interrupt="distracted"><wait duration="5"/></behavior>
    <react event="spoken_to" type="true" behavior="attend"/>
    <react event="spoken_to" type="false" behavior="attend" absolute="0"/>
    <react event="distracted" behavior="attend"/>
  </npctype>
  <npc id="clerk" type="Clerk"/>

  <at time="1"><perceive npc="clerk" event="spoken_to" type="true"/></at>
  <at time="35"><perceive npc="clerk" event="spoken_to" type="false"/><expect npc="clerk" running="file"/></at>
  <always npc="clerk" running="attend" from="1.5" to="34.5"/>
  <happened perceive="distracted" to="34"/>
  <never fault="*"/>
</scenario>
