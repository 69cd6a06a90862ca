<!-- Waypoints with flags, jumps and aliases; named paths; sectors; locations; character ids. -->
<scenario duration="14">
  <npctype name="Commuter" vel="4">
    <behavior name="commute" initial="1" completion_decay="-1">
      <locate obj="waypoint:name:bed"/><wander private="no"/><rotate type="locaterotation"/>
    </behavior>
  </npctype>
  <npctype name="Tourist" vel="4">
    <behavior name="tour" initial="1" completion_decay="-1">
      <movepath path="lane"/>
      <moveto sector="inn" x="1"/>
      <locate obj="water"/><navigate/>
      <locate obj="waypoint:group:rest"/><teleport/><wait duration="1"/>
      <locate obj="entity:pid:7"/><teleport/>
    </behavior>
  </npctype>
  <waypoint id="gate" links="garden, road"/>
  <waypoint id="garden" pos="4,0,0" flags="private" one_way="stairs"/>
  <waypoint id="road" pos="4,0,6" one_way="stairs"/>
  <waypoint id="stairs" pos="8,0,0" teleports="attic"/>
  <waypoint id="attic" pos="500,0,0" aliases="bed=90" group="rest"/>
  <path id="lane" points="0,0,0; 0,0,-4; -4,0,-4"/>
  <sector id="inn" origin="-10,0,0"/>
  <location type="water" pos="-9,0,6"/>
  <character id="host" pid="7" pos="0,0,50"/>
  <npc id="commuter" type="Commuter"/>
  <npc id="tourist" type="Tourist"/>
  <eventually npc="commuter" near="4,0,6"/>
  <eventually npc="tourist" near="-4,0,-4" within="0.5"/>
  <eventually npc="tourist" near="-9,0,0" within="0.5"/>
  <eventually npc="tourist" near="-9,0,6" within="0.5"/>
  <eventually npc="tourist" near="500,0,0"/>
  <at time="14">
    <expect npc="commuter" near="500,0,0" heading="90"/>
    <expect npc="tourist" near="host"/>
  </at>
  <never fault="*"/>
</scenario>
