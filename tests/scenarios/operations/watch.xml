<!-- A watch makes an entity the target and waits. It completes with `TYPE out of range`, or with nobody to watch,
     and fails if the entity goes. -->
<scenario duration="5">
  <player id="ann" pos="1,0,0"/>
  <player id="ghost" pos="101,0,0" invisible="yes"/>
  <player id="saint" pos="201,0,0" invincible="yes"/>
  <player id="bob" pos="305,0,0"/>

  <npctype name="Loyal">
    <behavior name="act" initial="50" completion_decay="-1"><watch type="owner" range="3"/></behavior>
    <react event="owner out of range"/>
  </npctype>
  <npc id="loyal" type="Loyal" owner="ann"/>

  <npctype name="Late">
    <behavior name="act" initial="50" completion_decay="-1"><watch type="owner" range="3"/></behavior>
    <react event="owner out of range"/>
  </npctype>
  <npc id="late" type="Late" owner="ann" pos="0,0,20"/>

  <npctype name="Blind">
    <behavior name="act" initial="50" completion_decay="-1"><watch type="nearest_player" range="9"/></behavior>
  </npctype>
  <npc id="blind" type="Blind" pos="100,0,0"/>

  <npctype name="Medium">
    <behavior name="act" initial="50" completion_decay="-1">
      <watch type="nearest_player" range="9" invisible="yes"/>
    </behavior>
  </npctype>
  <npc id="medium" type="Medium" pos="100,0,0"/>

  <npctype name="Worldly">
    <behavior name="act" initial="50" completion_decay="-1"><watch type="nearest_player" range="9"/></behavior>
  </npctype>
  <npc id="worldly" type="Worldly" pos="200,0,0"/>

  <npctype name="Devout">
    <behavior name="act" initial="50" completion_decay="-1">
      <watch type="nearest_player" range="9" invincible="yes"/>
    </behavior>
  </npctype>
  <npc id="devout" type="Devout" pos="200,0,0"/>

  <npctype name="ShortSighted">
    <behavior name="act" initial="50" completion_decay="-1"><watch type="nearest_player" range="9"/></behavior>
  </npctype>
  <npc id="short_sighted" type="ShortSighted" pos="300,0,0"/>

  <npctype name="LongSighted">
    <behavior name="act" initial="50" completion_decay="-1">
      <watch type="nearest_player" range="9" search_range="6"/>
    </behavior>
  </npctype>
  <npc id="long_sighted" type="LongSighted" pos="300,0,0"/>

  <at time="1">
    <expect npc="loyal" running="act" target="ann"/>
    <expect npc="medium" running="act" target="ghost"/>
    <expect npc="devout" running="act" target="saint"/>
    <expect npc="long_sighted" running="act" target="bob"/>
    <walk entity="ann" to="9,0,0" speed="1"/>
    <remove entity="bob"/>
  </at>
  <happened npc="late, blind, worldly, short_sighted" complete="act" to="0" times="4"/>
  <happened npc="late" perceive="owner out of range"/>
  <in_order npc="loyal" from="3" to="3.3"><happened perceive="owner out of range"/><happened complete="act"/></in_order>
  <happened npc="long_sighted" fail="act"/>
  <never fault="*"/>
</scenario>
