<!-- N8. That is what lets one behavior call another several times with no time passing. -->
<scenario duration="1">
  <npctype name="Caller">
    <behavior name="main" initial="50" resume="yes">
      <loop iterations="3"><percept event="call"/></loop>
      <wait duration="60"/>
    </behavior>
    <behavior name="called"><emote cmd="here"/></behavior>
    <react event="call" behavior="called"/>
  </npctype>
  <npc id="n" type="Caller"/>
  <happened complete="called" to="0" times="3"/>
  <never fault="*"/>
</scenario>
