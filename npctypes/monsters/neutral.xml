<!-- Monsters that run from a threat. -->
<npctypes>

  <npctype name="neutral_monster" parent="monster, lair_dweller" template="yes">
    <var name="alert_time" value="10"/>       <!-- seconds that an alert threat puts on the group's timer -->
    <var name="uber_alert_time" value="15"/>
    <var name="alarm_range" value="40"/>
    <var name="shelter" text=""/>             <!-- the type of location to run to; with none, it runs away -->
    <var name="shelter_range" value="30"/>    <!-- metres within which it looks for one -->
    <var name="flight_leg" value="12"/>       <!-- metres that it runs before it chooses a way, and calls, again -->
    <var name="hide_anim" text="hide"/>
    <var name="cower_anim" text="cower"/>

    <!-- Alert and uber alert: Safe → Calming Down. A new threat winds the timer up again. -->

    <react event="threat" type="alert" condition="known(perception)">
      <set name="alarm" value="max(alarm, alert_time - age(perception))"/>
    </react>

    <behavior name="alert" ladder="mind" rank="2" completion_decay="-1" failure="calm">
      <while test="alarm > 0">
        <call routine="safe" until="alarm == 0"/>
        <call routine="calming_down" until="alarm > 0"/>
      </while>
    </behavior>

    <behavior name="uber_alert" ladder="mind" rank="3" completion_decay="-1" failure="calm">
      <while test="alarm > 0">
        <call routine="safe" until="alarm == 0"/>
        <call routine="calming_down" until="alarm > 0"/>
      </while>
    </behavior>

    <routine name="safe">
      <look/>
      <loop>
        <!-- It alerts those that it passes. Whoever has heard of this threat already takes no notice. -->
        <if test="running(alert)">
          <percept event="threat" type="alert" about="Threat" target="others" range="alarm_range"/>
        </if>
        <elif test="not known(Killer)">
          <percept event="threat" type="uber_alert" about="Threat" target="others" range="alarm_range"/>
        </elif>
        <if test="down"><call routine="getting_up"/></if>

        <if test="shelter == ''">
          <call routine="running_away"/>
        </if>
        <else>
          <copy_locate source="Threat" destination="Inspected"/>
          <try until="threat_has_moved">
            <!-- A shelter must be nearer to the monster than to the threat, and not nearby the threat. -->
            <locate obj="${shelter}" range="shelter_range" destination="Shelter"
                    where="distance(it, Threat) > max(distance(it), near_distance) and reachable(it)"/>
            <navigate to="Shelter" vel="run_speed * pace" anim="${run_anim}"/>
            <if test="shelter == 'lair' or is(Shelter, 'lair')"><call routine="hiding"/></if>
            <wait duration="rest_time" anim="${hide_anim}"/>
          </try>
          <catch><call routine="running_away"/></catch>
        </else>
      </loop>
    </routine>

    <trigger name="come_out" extend="yes" when="mind_is_calm or distance(Lair) > 0.1"/>

    <!-- Danger: the same flight, for as long as the enemy is in sight. -->
    <routine name="confrontation">
      <call routine="safe"/>
    </routine>

    <routine name="running_away">
      <try>
        <navigate away_from="Threat" distance="flight_leg" vel="run_speed * pace" anim="${run_anim}"/>
      </try>
      <catch>  <!-- cornered -->
        <animate name="${cower_anim}" toward="Threat"/>
      </catch>
    </routine>
  </npctype>

  <npctype name="rat" parent="neutral_monster">
    <var name="shelter" text="lair"/>
    <var name="sight_range" value="15"/>
    <var name="night_vision" value="0.8"/>
    <var name="pace" value="0.8"/>
  </npctype>

  <npctype name="rabbit" parent="neutral_monster">
    <var name="shelter" text="lair"/>
    <var name="sight_fov" value="300"/>
    <var name="hearing_range" value="30"/>
  </npctype>

  <npctype name="deer" parent="neutral_monster">
    <var name="sight_fov" value="280"/>
    <var name="sight_range" value="30"/>
    <var name="pace" value="1.4"/>
  </npctype>

  <npctype name="snake" parent="neutral_monster">
    <var name="shelter" text="cover"/>
    <var name="sight_range" value="12"/>
    <var name="pace" value="0.5"/>
  </npctype>

</npctypes>
