<!-- A chase stops `offset` short of its quarry, of each of the five types, and never writes the target. -->
<scenario duration="15">
  <player id="ann" pos="10,0,0" heading="90"/>
  <character id="cow" pos="0,0,-9"/>

  <npctype name="AfterTarget">
    <behavior name="act" initial="50" completion_decay="-1">
      <locate obj="entity:name:ann"/>
      <chase type="TARGET" anim="run" vel="3"/>
    </behavior>
  </npctype>
  <npc id="after_target" type="AfterTarget"/>

  <npctype name="AfterOwner">
    <behavior name="act" initial="50" completion_decay="-1"><chase type="owner" offset="1.0+$race_size"/></behavior>
  </npctype>
  <npc id="after_owner" type="AfterOwner" owner="ann" stats="race_size=2"/>

  <npctype name="AfterPlayer">
    <behavior name="act" initial="50" completion_decay="-1"><chase type="nearest_player" range="6"/></behavior>
  </npctype>
  <npc id="after_player" type="AfterPlayer" pos="10,0,-5"/>

  <npctype name="AfterNpc">
    <behavior name="act" initial="50" completion_decay="-1"><chase type="nearest_npc" range="6"/></behavior>
  </npctype>
  <npc id="after_npc" type="AfterNpc" pos="0,0,-14"/>

  <npctype name="AfterActor">
    <behavior name="act" initial="50" completion_decay="-1"><chase type="nearest_actor" range="7"/></behavior>
  </npctype>
  <npc id="after_actor" type="AfterActor" pos="16,0,0"/>

  <npctype name="TooFar">
    <behavior name="act" initial="50" completion_decay="-1"><chase type="nearest_player"/></behavior>
    <react event="nearest_player out of target"/>
  </npctype>
  <npc id="too_far" type="TooFar" pos="10,0,50"/>

  <npctype name="Beside">
    <behavior name="act" initial="50" completion_decay="-1">
      <chase type="owner" offset="0" side_offset="2"/>
    </behavior>
  </npctype>
  <npc id="beside" type="Beside" owner="ann"/>

  <npctype name="Behind">
    <behavior name="act" initial="50" completion_decay="-1">
      <chase type="owner" offset="3" side_offset="1" offset_relative_heading="yes"/>
    </behavior>
  </npctype>
  <npc id="behind" type="Behind" owner="ann"/>

  <npctype name="Fanned">
    <behavior name="act" initial="50" completion_decay="-1">
      <chase type="owner" offset="4" offset_angle="90"/>
    </behavior>
  </npctype>
  <npc id="fanned" type="Fanned" owner="ann" count="12"/>

  <at time="15">
    <expect npc="after_target" near="9.5,0,0" within="0.1"/>
    <expect npc="after_owner" near="7,0,0" within="0.1" target=""/>
    <expect npc="after_player" near="10,0,-0.5" within="0.1" target=""/>
    <expect npc="after_npc" near="cow" within="0.6"/>
    <expect npc="after_actor" near="ann" within="0.6"/>
    <expect npc="beside" near="10,0,2" within="0.5"/>
    <expect npc="behind" near="13,0,-1" within="0.5"/>
    <expect npc="fanned" near="ann" within="4.5" far="ann" beyond="3.5"/>
    <expect npc="fanned" far="6,0,0" beyond="2" count="4.."/>
  </at>
  <happened npc="after_target" animate="run"/>
  <happened npc="too_far" fail="act" to="0"/>
  <never npc="too_far" perceive="*"/>
  <never fault="*"/>
</scenario>
