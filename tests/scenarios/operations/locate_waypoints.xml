<!-- Waypoints are found by nearness, at random within a range, by group, and by name or alias. -->
<scenario duration="2">
  <waypoint id="gate" pos="2,0,0"/>
  <waypoint id="north" pos="0,0,-8" group="towers"/>
  <waypoint id="south" pos="0,0,9" group="towers" aliases="bob_bed=90"/>
  <waypoint id="moon" pos="0,0,900" group="towers"/>

  <npctype name="Finder">
    <behavior name="act" initial="50" completion_decay="-1">
      <locate obj="waypoint" destination="Nearest"/>
      <locate obj="waypoint:group:towers" destination="Tower"/>
      <locate obj="waypoint:name:moon" range="5" destination="Named"/>
      <locate obj="waypoint:name:$name_bed"/>
      <rotate type="locaterotation"/>
      <locate obj="waypoint" range="1"/>
    </behavior>
  </npctype>
  <npc id="finder" type="Finder" name="bob"/>

  <npctype name="Gambler">
    <behavior name="act" initial="50" completion_decay="-1">
      <locate obj="waypoint:group:towers" random="yes" range="20"/>
    </behavior>
  </npctype>
  <npc id="gambler" type="Gambler" count="12"/>

  <at time="2">
    <expect npc="finder" place="Nearest" near="2,0,0" within="0"/>
    <expect npc="finder" place="Tower" near="0,0,-8" within="0"/>
    <expect npc="finder" place="Named" near="0,0,900" within="0"/>
    <expect npc="finder" place="Active" near="0,0,9" within="0" heading="90"/>
    <expect npc="gambler" place="Active" near="0,0,0" within="9" far="0,0,0" beyond="8"/>
    <expect npc="gambler" place="Active" near="0,0,9" count="2..10"/>
  </at>
  <happened npc="finder" fail="act"/>
  <never fault="*"/>
</scenario>
