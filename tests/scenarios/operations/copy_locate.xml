<!-- A copy takes all fields, those of `only`, or all but those of `ignore`. Copying `target` to `Active` sets the target. -->
<scenario duration="10">
  <waypoint id="gate" pos="0,0,0" links="mill"/>
  <waypoint id="mill" pos="6,0,0"/>
  <location id="well" type="well" pos="8,0,0" heading="30"/>
  <player id="ann" pos="0,0,-2"/>

  <npctype name="Whole">
    <behavior name="act" initial="50" completion_decay="-1">
      <locate obj="player" destination="Guest"/>
      <copy_locate source="Guest" destination="Active"/>
    </behavior>
  </npctype>
  <npc id="whole" type="Whole"/>

  <npctype name="OnlyTarget">
    <behavior name="act" initial="50" completion_decay="-1">
      <locate obj="player" destination="Guest"/>
      <locate obj="well"/>
      <copy_locate source="Guest" destination="Active" only="TARGET"/>
    </behavior>
  </npctype>
  <npc id="only_target" type="OnlyTarget"/>

  <npctype name="NoTarget">
    <behavior name="act" initial="50" completion_decay="-1">
      <locate obj="player" destination="Guest"/>
      <copy_locate source="Guest" destination="Active" ignore="target"/>
    </behavior>
  </npctype>
  <npc id="no_target" type="NoTarget"/>

  <npctype name="OnlyAngle">
    <behavior name="act" initial="50" completion_decay="-1">
      <locate obj="well" destination="Well"/>
      <copy_locate source="Well" destination="Active" only="angle,sector,radius"/>
      <rotate type="locaterotation"/>
    </behavior>
  </npctype>
  <npc id="only_angle" type="OnlyAngle"/>

  <npctype name="OnlyWaypoint">
    <behavior name="act" initial="50" completion_decay="-1">
      <locate obj="well" destination="Well"/>
      <copy_locate source="Well" destination="Active" only="wp,pos" ignore="pos"/>
      <wander/>
    </behavior>
  </npctype>
  <npc id="only_waypoint" type="OnlyWaypoint"/>

  <npctype name="Forgetful">
    <behavior name="act" initial="50" completion_decay="-1">
      <locate obj="well" destination="Well"/>
      <forget place="Well"/>
      <copy_locate source="Well" destination="Active"/>
    </behavior>
  </npctype>
  <npc id="forgetful" type="Forgetful"/>

  <at time="10">
    <expect npc="whole" target="ann" place="Active" near="ann" within="0"/>
    <expect npc="only_target" target="ann" place="Active" near="well" within="0"/>
    <expect npc="no_target" target="" place="Active" near="ann" within="0"/>
    <expect npc="only_angle" heading="30" place="Active" near="0,0,0" within="0"/>
    <expect npc="only_waypoint" near="6,0,0" within="0.5"/>
    <expect npc="only_waypoint" place="Active" near="0,0,0" within="0"/>
  </at>
  <happened npc="forgetful" fail="act"/>
  <never fault="*"/>
</scenario>
