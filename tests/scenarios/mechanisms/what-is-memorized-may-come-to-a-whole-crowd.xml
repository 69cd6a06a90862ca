<scenario duration="4">
  <npctype name="Scout">
    <behavior name="listen" initial="5" completion_decay="-1"><auto_memorize types="all"/></behavior>
    <behavior name="report" completion_decay="-1">
      <share_memories/>
      <locate obj="tribe:memory:spring" destination="Spring"/>
      <locate obj="tribe:memory:cave" destination="Cave"/>
    </behavior>
    <react event="report" behavior="report"/>
  </npctype>
  <npc id="scout" type="Scout" group="tribe"/>
  <at time="1">
    <broadcast event="rumour" type="spring" pos="0,0,40"/>
    <broadcast event="rumour" type="cave" pos="5,0,0" range="10"/>
  </at>
  <at time="2"><perceive npc="scout" event="report"/></at>
  <at time="3">
    <expect npc="scout" place="Spring" near="0,0,40"/>
    <expect npc="scout" place="Cave" near="5,0,0"/>
  </at>
  <never fault="*"/>
</scenario>
