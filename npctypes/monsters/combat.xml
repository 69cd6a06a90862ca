<!-- Monsters that go to see what a threat is, and fight. -->
<npctypes>

  <!-- A rival counts only when there is no way to the most hated. -->
  <formula name="sees_an_enemy" value="in_sight(enemy) or (in_sight(Rival) and not reachable(Threat))"/>

  <npctype name="combat_monster" parent="monster" template="yes">
    <var name="too_far" value="50"/>          <!-- metres beyond which it does not go to a threat -->
    <var name="stop_distance" value="2"/>     <!-- metres short of a threat at which it stops -->
    <var name="territory_radius" value="7"/>  <!-- metres round the threat that it checks -->
    <var name="reach" value="2.5"/>           <!-- metres within which it strikes -->
    <var name="close_in" value="1"/>          <!-- metres from the enemy at which a chase ends -->
    <var name="threaten_anim" text="threaten"/>

    <!-- Alert: Reaction → Looking for Threat → Threat Inspection → Calming Down -->
    <behavior name="alert" ladder="mind" rank="2" completion_decay="-1" failure="calm">
      <call routine="reaction"/>
      <forget place="Inspected"/>
      <while test="threat_is_new">
        <call routine="looking_for_threat"/>
        <copy_locate source="Threat" destination="Inspected"/>
        <call routine="threat_inspection" until="threat_has_moved"/>
        <call routine="calming_down" until="threat_is_new"/>
      </while>
    </behavior>

    <!-- Uber alert: Reaction → Looking for Threat → Threat Inspection → Territory Inspection → Calming Down -->
    <behavior name="uber_alert" ladder="mind" rank="3" completion_decay="-1" failure="calm">
      <call routine="reaction"/>
      <forget place="Inspected"/>
      <while test="threat_is_new">
        <call routine="looking_for_threat"/>
        <copy_locate source="Threat" destination="Inspected"/>
        <call routine="threat_inspection" until="threat_has_moved"/>
        <if test="threat_is_near">
          <call routine="territory_inspection" around="Threat" until="threat_is_new or alarm == 0"/>
        </if>
        <call routine="calming_down" until="threat_is_new"/>
      </while>
    </behavior>

    <!-- Skipped if the threat is too far or has no path. A new threat bends the walk by itself. -->
    <routine name="looking_for_threat">
      <if test="too_far >= distance(Threat) and reachable(Threat)" until="distance(Threat) > too_far">
        <try timeout="move_time">
          <if test="running(uber_alert)">
            <navigate to="Threat" stop_within="stop_distance" look="Threat, interest, path"
                      vel="run_speed * pace" anim="${run_anim}"/>
          </if>
          <else>
            <navigate to="Threat" stop_within="stop_distance" look="Threat, interest, path" anim="${walk_anim}"/>
          </else>
        </try>
      </if>
    </routine>

    <!-- Checks one spot after another, until its caller ends it. -->
    <routine name="territory_inspection">
      <param name="around" type="place"/>
      <loop>
        <try timeout="move_time">
          <locate obj="point" around="around" range="territory_radius" where="reachable(it)" destination="Spot"/>
          <navigate to="Spot" look="interest, path" anim="${walk_anim}"/>
        </try>
        <animate name="${look_around_anim}"/>
      </loop>
    </routine>

    <!-- Danger: fight while it sees someone to fight, and else run to where the enemy was. -->
    <routine name="confrontation">
      <loop>
        <try>
          <if test="sees_an_enemy">
            <engage range="reach" stop_within="close_in" stay="2" outside_region="yes"
                    vel="run_speed * pace" anim="${run_anim}" until="not sees_an_enemy"/>
          </if>
          <else>
            <navigate to="Threat" stop_within="if(visible(Threat), close_in, 0)"
                      vel="run_speed * pace" anim="${run_anim}" until="sees_an_enemy"/>
          </else>
        </try>
        <catch>  <!-- no path -->
          <animate name="${threaten_anim}" toward="Threat"/>
        </catch>
      </loop>
    </routine>
  </npctype>

  <npctype name="nosalis" parent="combat_monster">
    <var name="hearing_range" value="30"/>
    <var name="night_vision" value="0.6"/>
  </npctype>

  <npctype name="aqua_male_small" parent="combat_monster">
    <var name="sight_range" value="20"/>
    <var name="pace" value="0.9"/>
  </npctype>

  <npctype name="aqua_female" parent="combat_monster">
    <var name="sight_range" value="20"/>
    <var name="reach" value="3"/>
  </npctype>

  <npctype name="watchman" parent="combat_monster">
    <var name="sight_range" value="30"/>
    <var name="pace" value="1.2"/>
  </npctype>

  <npctype name="humanimal" parent="combat_monster">
    <var name="sight_fov" value="120"/>
    <var name="uber_alert_time" value="25"/>
  </npctype>

  <npctype name="cannibal" parent="combat_monster">
    <var name="sight_fov" value="120"/>
    <var name="night_vision" value="0.2"/>
  </npctype>

  <!-- It flies, so walls and water are no bar to it. -->
  <npctype name="harpy" parent="combat_monster" flies="yes">
    <var name="pace" value="1.5"/>
    <var name="sight_range" value="35"/>
    <var name="too_far" value="70"/>
    <var name="walk_anim" text="fly"/>
    <var name="run_anim" text="fly_fast"/>
  </npctype>

</npctypes>
