<!-- Each filter keeps a random wander to the waypoints that have its flag. -->
<scenario duration="6" step="0.25">
  <waypoint id="hub" one_way="underground, underwater, private, public, city, indoor, path, road, ground"/>
  <waypoint id="underground" pos="-8,0,6" flags="underground"/>
  <waypoint id="underwater" pos="-6,0,6" flags="underwater"/>
  <waypoint id="private" pos="-4,0,6" flags="private"/>
  <waypoint id="public" pos="-2,0,6" flags="public"/>
  <waypoint id="city" pos="0,0,6" flags="city"/>
  <waypoint id="indoor" pos="2,0,6" flags="indoor"/>
  <waypoint id="path" pos="4,0,6" flags="path"/>
  <waypoint id="road" pos="6,0,6" flags="road"/>
  <waypoint id="ground" pos="8,0,6" flags="ground"/>

  <npctype name="UndergroundOnly">
    <behavior name="act" initial="50" completion_decay="-1">
      <wander random="yes" underground="yes" vel="3"/>
    </behavior>
  </npctype>
  <npc id="underground_only" type="UndergroundOnly"/>

  <npctype name="UnderwaterOnly">
    <behavior name="act" initial="50" completion_decay="-1"><wander random="yes" underwater="yes" vel="3"/></behavior>
  </npctype>
  <npc id="underwater_only" type="UnderwaterOnly"/>

  <npctype name="PrivateOnly">
    <behavior name="act" initial="50" completion_decay="-1"><wander random="yes" private="yes" vel="3"/></behavior>
  </npctype>
  <npc id="private_only" type="PrivateOnly"/>

  <npctype name="PublicOnly">
    <behavior name="act" initial="50" completion_decay="-1"><wander random="yes" public="yes" vel="3"/></behavior>
  </npctype>
  <npc id="public_only" type="PublicOnly"/>

  <npctype name="CityOnly">
    <behavior name="act" initial="50" completion_decay="-1"><wander random="yes" city="yes" vel="3"/></behavior>
  </npctype>
  <npc id="city_only" type="CityOnly"/>

  <npctype name="IndoorOnly">
    <behavior name="act" initial="50" completion_decay="-1"><wander random="yes" indoor="yes" vel="3"/></behavior>
  </npctype>
  <npc id="indoor_only" type="IndoorOnly"/>

  <npctype name="PathOnly">
    <behavior name="act" initial="50" completion_decay="-1"><wander random="yes" path="yes" vel="3"/></behavior>
  </npctype>
  <npc id="path_only" type="PathOnly"/>

  <npctype name="RoadOnly">
    <behavior name="act" initial="50" completion_decay="-1"><wander random="yes" road="yes" vel="3"/></behavior>
  </npctype>
  <npc id="road_only" type="RoadOnly"/>

  <npctype name="GroundOnly">
    <behavior name="act" initial="50" completion_decay="-1"><wander random="yes" ground="yes" vel="3"/></behavior>
  </npctype>
  <npc id="ground_only" type="GroundOnly"/>

  <at time="6">
    <expect npc="underground_only" near="-8,0,6" within="0.5"/>
    <expect npc="underwater_only" near="-6,0,6" within="0.5"/>
    <expect npc="private_only" near="-4,0,6" within="0.5"/>
    <expect npc="public_only" near="-2,0,6" within="0.5"/>
    <expect npc="city_only" near="0,0,6" within="0.5"/>
    <expect npc="indoor_only" near="2,0,6" within="0.5"/>
    <expect npc="path_only" near="4,0,6" within="0.5"/>
    <expect npc="road_only" near="6,0,6" within="0.5"/>
    <expect npc="ground_only" near="8,0,6" within="0.5"/>
  </at>
  <never fault="*"/>
</scenario>
