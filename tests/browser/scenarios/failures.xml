<!-- Each kind of expectation fails once, for an NPC that is not the first. -->
<scenario duration="20">
  <npctype name="Hen">
    <behavior name="peck" initial="10" loop="yes"><wait duration="60"/></behavior>
    <behavior name="flap" completion_decay="-1"><wait duration="3"/></behavior>
    <react event="fox" behavior="flap"/>
  </npctype>
  <npc id="ada" type="Hen" pos="-5,0,0"/>
  <npc id="bea" type="Hen"/>
  <npc id="cleo" type="Hen" pos="5,0,0"/>
  <at time="7.25"><perceive npc="bea" event="fox"/></at>
  <at time="8.5"><expect npc="ada, bea" running="peck"/></at>
  <always npc="bea, cleo" running="peck"/>
  <never start="flap"/>
  <happened npc="cleo" start="flap" to="15"/>
  <eventually npc="cleo" running="flap" from="2" to="4"/>
  <in_order npc="bea"><happened start="flap"/><happened perceive="fox" from="9" to="12"/></in_order>
</scenario>
