<scenario duration="10">
  <npctype name="t">
    <behavior name="work" initial="10" resume="yes" completion_decay="-1">
      <loop timeout="3"><wait duration="0.7"/></loop>
    </behavior>
    <behavior name="chat"><wait duration="5"/></behavior>
    <react event="talk" behavior="chat"/>
  </npctype>
  <npc id="a" type="t"/>
  <at time="1"><perceive npc="a" event="talk"/></at>
  <happened complete="work" from="8" to="8"/>
  <never fault="*"/>
</scenario>
