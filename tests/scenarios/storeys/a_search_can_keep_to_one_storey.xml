<!-- The nearest bed is right overhead. The wander does not start from the waypoint beside it. -->
<scenario duration="8">
  <npctype name="Sleeper">
    <behavior name="go" initial="1" completion_decay="-1"><locate obj="bed" where="not cut_off(it)"/><navigate vel="4"/></behavior>
  </npctype>
  <npctype name="Climber">
    <behavior name="go" initial="1" completion_decay="-1"><locate obj="bed" best="rise(it)" destination="Bed"/></behavior>
  </npctype>
  <npctype name="Rambler">
    <behavior name="go" initial="1" completion_decay="-1"><wander random="yes" vel="4"/></behavior>
  </npctype>
  <floor from="-30,0,-30" to="30,0,30"/>
  <floor from="-8,2.8,-8" to="8,2.8,8"/>
  <location type="bed" pos="0,2.8,0"/>
  <location type="bed" pos="0,0,6"/>
  <waypoint id="attic" pos="0,2.8,0" links="window"/><waypoint id="window" pos="5,2.8,0"/>
  <waypoint id="hall" pos="4,0,0" links="door"/><waypoint id="door" pos="20,0,0"/>
  <npc id="sleeper" type="Sleeper"/><npc id="climber" type="Climber" pos="0,0,5"/><npc id="rambler" type="Rambler"/>
  <at time="8"><expect npc="sleeper" near="0,0,6"/><expect npc="climber" place="Bed" near="0,2.8,0" within="0.1"/></at>
  <eventually npc="rambler" near="20,0,0"/>
  <never fail="*"/>
  <never fault="*"/>
</scenario>
