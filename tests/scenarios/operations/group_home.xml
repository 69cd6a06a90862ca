<!-- A member moves the home to `Active`, with its radius, and the whole group is told. -->
<scenario duration="3">
  <group id="clan" home="0,0,0" radius="2"/>
  <location id="cave" type="cave" pos="80,0,0" radius="0.4"/>

  <npctype name="Chief">
    <behavior name="act" initial="50" completion_decay="-1">
      <locate obj="cave"/>
      <tribe_home/>
    </behavior>
    <react event="tribe:home moved"/>
  </npctype>
  <npc id="chief" type="Chief" group="clan"/>

  <npctype name="Member">
    <behavior name="move_in"><locate obj="tribe:home"/><teleport/></behavior>
    <react event="tribe:home moved" behavior="move_in"/>
  </npctype>
  <npc id="member" type="Member" group="clan"/>

  <npctype name="Stranger">
    <react event="tribe:home moved"/>
  </npctype>
  <npc id="stranger" type="Stranger"/>

  <at time="1"><expect npc="member" near="cave" within="0"/></at>
  <happened npc="chief" perceive="tribe:home moved" times="1"/>
  <never npc="stranger" perceive="*"/>
  <never fault="*"/>
</scenario>
