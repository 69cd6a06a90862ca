<!-- The forms of `obj` that find an entity. Writing `Active` sets or clears the target; a miss changes nothing. -->
<scenario duration="2">
  <wall from="101,0,-1" to="101,0,1"/>
  <player id="ann" pos="3,0,0" pid="77" invisible="yes"/>
  <player id="bob" name="Robert" pos="7,0,0"/>
  <player id="fallen" pos="202,0,0"/>
  <character id="cow" pos="2,0,0"/>
  <character id="hidden_cow" pos="102,0,0"/>
  <character id="far_cow" pos="100,0,40"/>
  <at time="0"><kill entity="fallen"/></at>

  <npctype name="Finder">
    <behavior name="act" initial="50" completion_decay="-1">
      <locate obj="self" destination="Self"/>
      <locate obj="owner" destination="Owner"/>
      <locate obj="actor" destination="Actor"/>
      <locate obj="player" destination="Player"/>
      <locate obj="dead" destination="Dead"/>
      <locate obj="entity:pid:77" destination="ByPid"/>
      <locate obj="entity:name:Robert"/>
      <locate obj="entity:$LOCATION[Actor.targetEID]" destination="ById"/>
      <locate obj="player" range="2.5"/>
    </behavior>
  </npctype>
  <npc id="finder" type="Finder" owner="bob"/>

  <npctype name="Friendly">
    <behavior name="act" initial="50" completion_decay="-1">
      <locate obj="friend" destination="Friend"/>
      <locate obj="friend" range="20" failure="lonely"/>
    </behavior>
    <react event="lonely"/>
  </npctype>
  <npc id="friendly" type="Friendly" pos="100,0,0"/>

  <npctype name="Mourner">
    <behavior name="act" initial="50" completion_decay="-1">
      <locate obj="actor" destination="Actor"/>
      <locate obj="player"/>
      <locate obj="point"/>
    </behavior>
  </npctype>
  <npc id="mourner" type="Mourner" pos="200,0,0"/>

  <npctype name="Startled">
    <behavior name="look"><locate obj="perception"/></behavior>
    <react event="bang" behavior="look"/>
  </npctype>
  <npc id="startled" type="Startled" pos="0,0,300"/>

  <at time="0.5">
    <expect npc="finder" known="Self=finder, Owner=bob, Actor=cow, Player=ann, Dead=fallen, ByPid=ann, ById=cow"/>
    <expect npc="finder" known="Active=bob" target="bob"/>
    <expect npc="friendly" known="Friend=far_cow"/>
    <expect npc="mourner" known="Actor=fallen" target=""/>
    <perceive npc="startled" event="bang" pos="9,0,9"/>
    <expect npc="startled" place="Active" near="9,0,9" within="0" target=""/>
    <perceive npc="startled" event="bang" source="bob"/>
    <expect npc="startled" place="Active" near="bob" within="0" target="bob"/>
  </at>
  <at time="1"><perceive npc="startled" event="bang"/></at>
  <happened npc="finder" fail="act"/>
  <happened npc="friendly" perceive="lonely"/>
  <happened npc="startled" fail="look" from="1"/>
  <never fault="*"/>
</scenario>
