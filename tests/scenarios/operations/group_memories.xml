<!-- Memories are private until they are shared. `auto_memorize` keeps the perceptions of some types while it is on. -->
<scenario duration="8">
  <npctype name="Scout">
    <behavior name="act" initial="50" completion_decay="-1">
      <auto_memorize types="mine,ford"/>
      <wait duration="2"/>
      <auto_memorize types="ford" disable="yes" enable="yes"/>
      <wait duration="2"/>
      <share_memories/>
    </behavior>
    <react event="spotted" type="spring"><memorize obj="perception"/></react>
  </npctype>
  <npc id="scout" type="Scout" group="clan"/>

  <npctype name="Sponge">
    <behavior name="act" initial="50" completion_decay="-1">
      <auto_memorize types="all"/>
      <wait duration="2"/>
      <auto_memorize types="all" enable="no"/>
      <wait duration="2"/>
      <share_memories/>
    </behavior>
  </npctype>
  <npc id="sponge" type="Sponge" group="clan"/>

  <npctype name="Member">
    <react event="recall"><locate obj="tribe:memory:$perception_type" destination="$perception_type"/></react>
  </npctype>
  <npc id="member" type="Member" group="clan"/>

  <at time="1">
    <perceive npc="scout" event="spotted" type="mine" pos="10,0,0"/>
    <perceive npc="scout" event="spotted" type="bog" pos="20,0,0"/>
    <perceive npc="scout" event="spotted" type="spring" pos="30,0,0"/>
    <perceive npc="sponge" event="spotted" type="wood" pos="40,0,0"/>
  </at>
  <at time="3">
    <perceive npc="scout" event="spotted" type="ford" pos="50,0,0"/>
    <perceive npc="sponge" event="spotted" type="cliff" pos="60,0,0"/>
    <perceive npc="member" event="recall" type="mine"/>
    <expect npc="member" unknown="mine"/>
  </at>
  <at time="5">
    <perceive npc="member" event="recall" type="mine"/>
    <perceive npc="member" event="recall" type="bog"/>
    <perceive npc="member" event="recall" type="spring"/>
    <perceive npc="member" event="recall" type="wood"/>
    <perceive npc="member" event="recall" type="ford"/>
    <perceive npc="member" event="recall" type="cliff"/>
    <expect npc="member" known="spring, wood" unknown="bog, ford, cliff" place="mine" near="10,0,0"/>
  </at>
  <never fault="*"/>
</scenario>
