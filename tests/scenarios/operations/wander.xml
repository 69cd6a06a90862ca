<!-- A wander takes the shortest allowed route to the waypoint of `Active`, and jumps teleport links. -->
<scenario duration="30" step="0.1">
  <waypoint id="gate" pos="0,0,0" links="yard, lane"/>
  <waypoint id="yard" pos="5,0,0" flags="private" links="mill"/>
  <waypoint id="lane" pos="5,0,8" links="mill"/>
  <waypoint id="mill" pos="10,0,0" teleports="isle"/>
  <waypoint id="isle" pos="500,0,0"/>
  <waypoint id="moon" pos="0,0,900"/>
  <location id="pond" type="pond" pos="14,0,0"/>

  <npctype name="Direct">
    <behavior name="act" initial="50" completion_decay="-1">
      <locate obj="pond"/>
      <wander anim="walk" vel="2"/>
    </behavior>
  </npctype>
  <npc id="direct" type="Direct"/>

  <npctype name="Polite">
    <behavior name="act" initial="50" completion_decay="-1">
      <locate obj="waypoint:name:mill"/>
      <wander private="no" vel="2"/>
    </behavior>
  </npctype>
  <npc id="polite" type="Polite"/>

  <npctype name="Jumper">
    <behavior name="act" initial="50" completion_decay="-1">
      <locate obj="waypoint:name:isle"/>
      <wander vel="2"/>
    </behavior>
  </npctype>
  <npc id="jumper" type="Jumper"/>

  <npctype name="There">
    <behavior name="act" initial="50" completion_decay="-1">
      <locate obj="waypoint:name:gate"/>
      <wander/>
    </behavior>
  </npctype>
  <npc id="there" type="There"/>

  <npctype name="OffRoad">
    <behavior name="act" initial="50" completion_decay="-1">
      <locate obj="waypoint:name:mill"/>
      <wander failure="lost"/>
    </behavior>
    <react event="lost"/>
  </npctype>
  <npc id="off_road" type="OffRoad" pos="0,0,-6"/>

  <npctype name="NoRoute">
    <behavior name="act" initial="50" completion_decay="-1">
      <locate obj="waypoint:name:moon"/>
      <wander/>
    </behavior>
  </npctype>
  <npc id="no_route" type="NoRoute"/>

  <npctype name="Paused">
    <behavior name="act" initial="50" completion_decay="-1" resume="yes">
      <locate obj="waypoint:name:mill"/>
      <wander vel="2" private="no"/>
    </behavior>
    <behavior name="flinch"><wait duration="2"/></behavior>
    <react event="poke" behavior="flinch"/>
  </npctype>
  <npc id="paused" type="Paused"/>

  <at time="1"><perceive npc="paused" event="poke"/></at>
  <at time="30"><expect npc="direct, polite, paused" near="10,0,0" within="0.5"/><expect npc="jumper" near="500,0,0"/></at>
  <always npc="direct" far="5,0,8" beyond="7"/>
  <eventually npc="polite" near="5,0,8"/>
  <eventually npc="paused" near="5,0,8"/>
  <happened npc="direct" animate="walk" times="2"/>
  <happened npc="there" complete="act" to="0"/>
  <happened npc="off_road" perceive="lost"/>
  <happened npc="no_route" fail="act"/>
  <never fault="*"/>
</scenario>
