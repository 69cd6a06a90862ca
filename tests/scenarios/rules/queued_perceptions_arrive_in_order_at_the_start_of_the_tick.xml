<!-- T2. Setting and then adding differs from adding and then setting. -->
<scenario duration="4" step="2">
  <npctype name="Tally">
    <behavior name="count"><wait duration="60"/></behavior>
    <react event="set" behavior="count" absolute="10"/>
    <react event="add" behavior="count" delta="5"/>
  </npctype>
  <npc id="a" type="Tally"/>
  <npc id="b" type="Tally"/>
  <at time="2">
    <perceive npc="a" event="set"/>
    <perceive npc="a, b" event="add"/>
    <perceive npc="b" event="set"/>
  </at>
  <at time="4">
    <expect npc="a" needs="count=15"/>
    <expect npc="b" needs="count=10"/>
  </at>
  <happened start="count" from="2" to="2" times="2"/>
  <never fault="*"/>
</scenario>
