<!-- A chase fires `TYPE out of chase` beyond `chase_range`, and `TYPE out of target` when its quarry goes. Both fail it. -->
<scenario duration="6">
  <player id="ann" pos="5,0,0"/>
  <player id="bob" pos="5,0,100"/>
  <character id="cow" pos="5,0,200"/>

  <npctype name="Outrun">
    <behavior name="act" initial="50" completion_decay="-1">
      <locate obj="player"/>
      <chase type="target" chase_range="10"/>
    </behavior>
    <react event="target out of chase"/>
  </npctype>
  <npc id="outrun" type="Outrun"/>

  <npctype name="LeftBehind">
    <behavior name="act" initial="50" completion_decay="-1"><chase type="owner" chase_range="10"/></behavior>
    <react event="owner out of chase"/>
  </npctype>
  <npc id="left_behind" type="LeftBehind" owner="ann"/>

  <npctype name="Bereft">
    <behavior name="act" initial="50" completion_decay="-1">
      <locate obj="player"/>
      <chase type="target" vel="1"/>
    </behavior>
    <react event="target out of target"/>
  </npctype>
  <npc id="bereft" type="Bereft" pos="0,0,100"/>

  <npctype name="Stalker">
    <behavior name="act" initial="50" completion_decay="-1">
      <chase type="nearest_player" range="8" vel="1"/>
    </behavior>
    <react event="nearest_player out of target"/>
  </npctype>
  <npc id="stalker" type="Stalker" pos="5,0,106"/>

  <npctype name="Herder">
    <behavior name="act" initial="50" completion_decay="-1">
      <chase type="nearest_npc" range="6" chase_range="10"/>
    </behavior>
    <react event="nearest_npc out of chase"/>
  </npctype>
  <npc id="herder" type="Herder" pos="0,0,200"/>

  <npctype name="Tagger">
    <behavior name="act" initial="50" completion_decay="-1">
      <chase type="nearest_actor" range="6" chase_range="10"/>
    </behavior>
    <react event="nearest_actor out of chase"/>
  </npctype>
  <npc id="tagger" type="Tagger" pos="10,0,200"/>

  <at time="1"><walk entity="ann" to="50,0,0" speed="6"/><place entity="cow" pos="5,0,230"/></at>
  <at time="2"><remove entity="bob"/></at>
  <happened npc="outrun" perceive="target out of chase" from="2.4" to="2.8"/>
  <happened npc="left_behind" perceive="owner out of chase"/>
  <happened npc="bereft" perceive="target out of target" from="2" to="2.2"/>
  <happened npc="stalker" perceive="nearest_player out of target"/>
  <happened npc="herder" perceive="nearest_npc out of chase"/>
  <happened npc="tagger" perceive="nearest_actor out of chase"/>
  <happened fail="act" times="6"/>
  <never fault="*"/>
</scenario>
