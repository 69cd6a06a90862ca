<!-- A random turn never ends facing a near wall, and a resumed turn keeps the heading that it chose. -->
<scenario duration="8">
  <wall from="-1,0,-0.3" to="-1,0,0.3"/>

  <npctype name="Walled">
    <behavior name="act" initial="50" completion_decay="-1"><rotate type="random" min="90" max="90"/></behavior>
  </npctype>
  <npc id="walled" type="Walled"/>

  <npctype name="Paused">
    <behavior name="act" initial="50" completion_decay="-1" resume="yes">
      <rotate type="relative" value="90" ang_vel="30"/>
    </behavior>
    <behavior name="flinch"><wait duration="2"/></behavior>
    <react event="poke" behavior="flinch"/>
  </npctype>
  <npc id="paused" type="Paused"/>

  <at time="1"><perceive npc="paused" event="poke"/></at>
  <at time="2.5"><expect npc="paused" heading="30"/></at>
  <at time="8"><expect npc="walled" heading="60"/><expect npc="paused" heading="90"/></at>
  <never fault="*"/>
</scenario>
