<!-- A blocked movement stops and fires an event, named by the operation, or else the type, or else `collision`.
     It does not fail. -->
<scenario duration="4">
  <wall from="-9,0,-2" to="9,0,-2"/>

  <npctype name="Plain">
    <behavior name="act" initial="50" completion_decay="-1"><move duration="3"/></behavior>
    <react event="collision"/>
    <react event="thud"/>
    <react event="bonk"/>
  </npctype>
  <npc id="plain" type="Plain"/>

  <npctype name="Typed" parent="Plain" collision="thud">
  </npctype>
  <npc id="typed" type="Typed"/>

  <npctype name="Own" parent="Typed">
    <behavior name="act" initial="50" completion_decay="-1">
      <circle radius="5" duration="3" collision="bonk"/>
    </behavior>
  </npctype>
  <npc id="own" type="Own"/>

  <at time="4"><expect npc="plain" near="0,0,-1.8" within="0.5"/></at>
  <happened npc="plain" perceive="collision" from="1" to="1.5"/>
  <happened npc="typed" perceive="thud"/>
  <happened npc="own" perceive="bonk"/>
  <never npc="typed, own" perceive="collision"/>
  <happened complete="act" from="3" to="3" times="3"/>
  <never fault="*"/>
</scenario>
