<scenario duration="2">
  <npctype name="T">
    <interest name="map" points="cover" reach="100"/>
    <behavior name="idle" initial="10" loop="yes"><wait duration="600"/></behavior>
    <react event="damage" weight="1"/>
    <react event="pick">
      <locate obj="cover" range="20" where="not visible(it, enemy)" best="-distance(it)" destination="Cover"/>
      <locate obj="player" best="distance(it)" destination="Player"/>
      <locate obj="target" range="99" best="-hate(it)" destination="LeastHated"/>
      <locate obj="waypoint" best="distance(it)" destination="Waypoint"/>
      <locate obj="interest:map" best="distance(it)" destination="Point"/>
      <locate obj="point" around="enemy" range="10" samples="200" best="angle(it, enemy, self) - abs(distance(it, enemy) - 8) * 10"
              destination="Behind"/>
    </react>
  </npctype>
  <wall from="4,0,3" to="4,0,8"/>
  <location id="open" type="cover" pos="1,0,0"/>
  <location id="hidden" type="cover" pos="2,0,6"/>
  <location id="remote" type="cover" pos="-9,0,12"/>
  <waypoint id="w1" pos="1,0,1"/><waypoint id="w2" pos="-7,0,-7"/>
  <npc id="a" type="T"/>
  <player id="ann" pos="20,0,0"/><player id="bob" pos="-30,0,0"/>
  <at time="1">
    <strike entity="a" by="ann" damage="9"/><strike entity="a" by="bob" damage="1"/>
    <perceive npc="a" event="pick"/>
    <expect npc="a" known="Cover=hidden, Player=bob, LeastHated=bob, Point=remote"/>
    <expect npc="a" place="Waypoint" near="-7,0,-7"/>
    <expect npc="a" place="Behind" near="28,0,0" within="3"/>
  </at>
  <never fault="*"/>
</scenario>
