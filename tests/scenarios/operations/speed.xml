<!-- Speed comes from the operation, or else `<vel_source>`, or else the type, or else is 1.5 m/s. -->
<scenario duration="3">
  <npctype name="Unset">
    <behavior name="act" initial="50" completion_decay="-1"><moveto x="50" vel="0"/></behavior>
  </npctype>
  <npc id="unset" type="Unset"/>

  <npctype name="Typed" vel="2">
    <behavior name="act" initial="50" completion_decay="-1"><moveto x="50"/></behavior>
  </npctype>
  <npc id="typed" type="Typed"/>

  <npctype name="Sourced" vel="2">
    <behavior name="act" initial="50" completion_decay="-1">
      <vel_source vel="$RUN"/>
      <moveto x="50"/>
    </behavior>
  </npctype>
  <npc id="sourced" type="Sourced" stats="run_speed=6"/>

  <npctype name="Own" vel="2">
    <behavior name="act" initial="50" completion_decay="-1">
      <vel_source vel="3"/>
      <moveto x="50" vel="$walk"/>
    </behavior>
  </npctype>
  <npc id="own" type="Own" stats="walk_speed=1"/>

  <npctype name="Changed">
    <behavior name="act" initial="50" completion_decay="-1">
      <vel_source vel="3"/>
      <change_brain brain="Typed"/>
    </behavior>
  </npctype>
  <npc id="changed" type="Changed"/>

  <at time="2">
    <expect npc="unset" speed="1.5"/>
    <expect npc="typed, changed" speed="2"/>
    <expect npc="sourced" speed="6"/>
    <expect npc="own" speed="1"/>
  </at>
  <never fault="*"/>
</scenario>
