<!-- A loop runs at least once, nests, and has no end when its count is negative. A restart resets the count. -->
<scenario duration="10" step="0.5">
  <npctype name="Nested">
    <behavior name="act" initial="50" completion_decay="-1">
      <loop iterations="2"><loop iterations="3"><talk text="round" target="no"/></loop></loop>
    </behavior>
  </npctype>
  <npc id="nested" type="Nested"/>

  <npctype name="Zero">
    <behavior name="act" initial="50" completion_decay="-1">
      <loop iterations="0"><talk text="round" target="no"/><nop/></loop>
    </behavior>
  </npctype>
  <npc id="zero" type="Zero"/>

  <npctype name="Endless">
    <behavior name="act" initial="50" completion_decay="-1">
      <loop><wait duration="1"/><talk text="round" target="no"/></loop>
    </behavior>
  </npctype>
  <npc id="endless" type="Endless"/>

  <npctype name="Restarted">
    <behavior name="act" initial="50" completion_decay="-1">
      <loop iterations="3"><wait duration="1"/><talk text="round" target="no"/></loop>
    </behavior>
    <behavior name="flinch"><wait duration="1"/></behavior>
    <react event="poke" behavior="flinch"/>
  </npctype>
  <npc id="restarted" type="Restarted"/>

  <at time="2.5"><perceive npc="restarted" event="poke"/></at>

  <happened npc="nested" say="round" times="6"/>
  <happened npc="zero" say="round" times="1"/>
  <happened npc="endless" say="round" times="10"/>
  <happened npc="restarted" say="round" times="5"/>
  <never fault="*"/>
</scenario>
