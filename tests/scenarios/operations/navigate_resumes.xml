<!-- An interruption stops a movement. On resuming it heads for whatever `Active` has become. -->
<scenario duration="15">
  <location id="well" type="well" pos="30,0,0"/>
  <location id="barn" type="barn" pos="3,0,6"/>

  <npctype name="Walker">
    <behavior name="act" initial="50" completion_decay="-1" resume="yes">
      <locate obj="well"/>
      <navigate anim="walk"/>
    </behavior>
    <behavior name="rethink"><locate obj="barn"/><wait duration="2"/></behavior>
    <react event="poke" behavior="rethink"/>
  </npctype>
  <npc id="walker" type="Walker"/>

  <at time="2"><perceive npc="walker" event="poke"/></at>
  <at time="10"><expect npc="walker" near="barn" within="0.5" running=""/></at>
  <always npc="walker" near="3,0,0" within="0.1" from="2" to="4"/>
  <happened animate="walk" times="2"/>
  <never fault="*"/>
</scenario>
