<!-- The mental states that combat and neutral monsters share, lowest first:
     free, (disturbed), light_alert, alert, uber_alert, danger.
     A `threat` perception raises the state that its type names. It comes from the game, from the senses
     in senses.xml, or from another member of the group. docs/monsters.md describes each flow. -->
<npctypes>

  <event name="threat" types="disturbed, light_alert, alert, uber_alert, danger"/>

  <formula name="mind_is_calm" value="need(light_alert) + need(alert) + need(uber_alert) + need(danger) == 0"/>
  <formula name="threat_is_near" value="near_distance >= distance(Threat)"/>
  <!-- `Inspected` is the threat as it was when the monster began to inspect it. -->
  <formula name="threat_has_moved" value="distance(Threat, Inspected) > same_spot"/>
  <formula name="threat_is_new" value="not known(Inspected) or age(Inspected) > age(Threat) or threat_has_moved"/>
  <!-- `Shared` is the last threat that the monster told the group of, or was told of. -->
  <formula name="group_knows_threat"
           value="known(Shared) and alarm_every > age(Shared) and same_spot >= distance(Shared, perception)"/>
  <!-- One fighter at a time calls the group, and only to its own enemy, or the rest would dither between fights. -->
  <formula name="fighter_may_call"
           value="same(perception, enemy)
                  and (not known(Shared) or age(Shared) >= alarm_every * if(relayed(Shared), 2, 1))"/>
  <formula name="enemy_is_lost" value="enemies > 0 and age(Threat) >= lose_time"/>
  <!-- `Rival` is where it last knew of an enemy other than the most hated. -->
  <formula name="rival_is_enemy" value="same(Rival, enemy) and not same(Threat, enemy)"/>

  <npctype name="monster_mind" template="yes" vel="walk_speed * pace"
           spares="dead(it) or (friendly(it) and not same(it, self))">
    <var name="pace" value="1"/>              <!-- multiplies the game's walking and running speeds -->
    <var name="rest_time" value="8"/>         <!-- seconds between strolls, and up to as many again -->
    <var name="stroll_radius" value="4"/>     <!-- metres round the spawn -->
    <var name="move_time" value="60"/>        <!-- seconds after which any walk is given up -->
    <var name="glance_time" value="3"/>       <!-- seconds for which a disturbance holds the gaze -->
    <var name="near_distance" value="5"/>     <!-- metres within which a threat is nearby -->
    <var name="same_spot" value="3"/>         <!-- metres within which two threats are in one place -->
    <var name="calm_time" value="1"/>         <!-- seconds that calming down takes -->
    <var name="uber_alert_time" value="30"/>  <!-- seconds that an uber alert threat puts on the group's timer -->
    <var name="alarm_range" value="0"/>       <!-- metres that its alarm carries; 0 is the whole group -->
    <var name="alarm_every" value="2"/>       <!-- seconds before it tells of the same place again -->
    <var name="lose_time" value="4"/>         <!-- seconds without a sight or a blow before an enemy is lost -->

    <var name="walk_anim" text="walk"/>
    <var name="run_anim" text="run"/>
    <var name="interest_anim" text="interest"/>
    <var name="look_at_anim" text="look_at_threat"/>
    <var name="look_around_anim" text="look_around"/>
    <var name="get_up_anim" text="get_up"/>

    <!-- State, not settings. -->
    <var name="down" value="0"/>              <!-- 1 while it must get up before it can act -->
    <var name="last_contact" value="0"/>      <!-- for child types: when it last saw the enemy, or was hit by it -->
    <meter name="alarm" scope="group" rate="-1" max="1000000"/>  <!-- the group's timer, in seconds -->

    <!-- Free -->

    <behavior name="free" initial="10" loop="yes">
      <call routine="idling"/>
    </behavior>

    <routine name="idling">
      <wait duration="rest_time" random="rest_time"/>
      <try>
        <locate obj="point" around="spawn" range="stroll_radius" destination="Stroll"/>
        <navigate to="Stroll" anim="${walk_anim}" timeout="move_time"/>
      </try>
      <catch>  <!-- in a pen, or cut off from its spawn -->
        <try>
          <locate obj="point" range="stroll_radius" where="reachable(it)" destination="Stroll"/>
          <navigate to="Stroll" anim="${walk_anim}" timeout="move_time"/>
        </try>
      </catch>
    </routine>

    <!-- A threat with no place is where the monster stands. -->
    <react event="threat" condition="not known(perception)">
      <percept event="threat" type="$perception_type" about="self"/>
    </react>

    <!-- Disturbed: only the gaze turns. -->

    <react event="threat" type="disturbed" condition="mind_is_calm">
      <look at="perception" for="glance_time"/>
    </react>

    <!-- Light alert: Reaction → Threat Inspection → Calming Down.
         In each state a new threat sends the monster round the <while> again, with no second reaction. -->

    <react event="threat" type="light_alert" behavior="light_alert" remember="Threat"/>

    <behavior name="light_alert" ladder="mind" rank="1" completion_decay="-1" failure="calm">
      <call routine="reaction"/>
      <forget place="Inspected"/>
      <while test="threat_is_new">
        <copy_locate source="Threat" destination="Inspected"/>
        <call routine="threat_inspection" until="threat_has_moved"/>
        <call routine="calming_down" until="threat_is_new"/>
      </while>
    </behavior>

    <!-- Alert and uber alert: combat.xml and neutral.xml replace these two with their own flows. -->

    <react event="threat" type="alert" behavior="alert" remember="Threat"/>
    <react event="threat" type="uber_alert" behavior="uber_alert" remember="Threat"/>

    <behavior name="alert" ladder="mind" rank="2" completion_decay="-1" failure="calm">
      <call routine="reaction"/>
      <call routine="calming_down"/>
    </behavior>

    <behavior name="uber_alert" ladder="mind" rank="3" completion_decay="-1" failure="calm">
      <call routine="reaction"/>
      <call routine="calming_down"/>
    </behavior>

    <!-- From uber alert up, the group shares the timer and the threat. What it was told, it does not tell again. -->
    <react event="threat" value="uber_alert, danger" condition="known(perception)">
      <set name="alarm" value="max(alarm, uber_alert_time - age(perception))"/>
      <if test="relayed">
        <locate obj="perception" destination="Shared"/>
      </if>
      <elif test="if(running(danger), fighter_may_call, not group_knows_threat)">
        <locate obj="perception" destination="Shared"/>
        <percept event="threat" type="uber_alert" about="Shared" target="others" range="alarm_range"/>
      </elif>
    </react>

    <!-- Danger: each enemy in turn, the most hated first → Uber Alert where the last one was lost. -->

    <react event="attack" weight="1">
      <percept event="threat" type="danger" about="perception"/>
    </react>

    <react event="damage" weight="1">
      <if test="known(perception)"><percept event="threat" type="danger" about="perception"/></if>
      <else><percept event="threat" type="danger"/></else>
    </react>

    <!-- A weight of 0 puts the threat's source on the hate list, below anyone who has struck. -->
    <react event="threat" type="danger" behavior="danger" weight="0">
      <if test="same(perception, enemy) or enemies == 0 or not known(Threat)">
        <locate obj="perception" destination="Threat"/>
        <set name="last_contact" value="now"/>
      </if>
      <else><locate obj="perception" destination="Rival"/></else>
    </react>

    <behavior name="danger" ladder="mind" rank="4" completion_decay="-1" failure="calm">
      <if test="down"><call routine="getting_up"/></if>
      <look at="Threat"/>
      <while test="enemies > 0">
        <if test="rival_is_enemy"><copy_locate source="Rival" destination="Threat"/></if>
        <call routine="confrontation" until="enemies == 0 or rival_is_enemy"/>
      </while>
      <!-- None is left. Unless the last one is dead, it is still somewhere. -->
      <if test="dead(Threat)"><percept event="calm"/></if>
      <else><goto behavior="uber_alert"/></else>
    </behavior>

    <trigger name="lose_enemy" while="running(danger) and not in_sight(enemy)" when="enemy_is_lost"
             first="lose_time" every="lose_time">
      <hate_list of="enemy" remove="yes"/>
    </trigger>

    <!-- Goes on until the enemy is dead or lost. The families fight or flee. -->
    <routine name="confrontation">
      <loop><animate name="${look_at_anim}" toward="Threat"/></loop>
    </routine>

    <!-- The phases -->

    <routine name="reaction">
      <if test="down"><call routine="getting_up"/></if>
      <look at="Threat"/>
      <animate name="${interest_anim}" toward="Threat"/>
      <rotate to="Threat"/>
    </routine>

    <routine name="threat_inspection">
      <rotate to="Threat"/>
      <if test="not threat_is_near and visible(Threat)">
        <look at="Threat"/>
        <animate name="${look_at_anim}" toward="Threat"/>
        <if test="running(uber_alert)">
          <look/>
          <animate name="${look_around_anim}"/>
        </if>
      </if>
      <else>  <!-- nearby, or far and hidden -->
        <look/>
        <animate name="${look_around_anim}"/>
      </else>
    </routine>

    <routine name="calming_down">
      <look/>
      <wait duration="calm_time"/>
      <percept event="calm"/>
    </routine>

    <!-- A state has ended, or has failed because the game refused a command. -->
    <react event="calm">
      <look/>
      <hate_list clear="yes"/>
      <forget place="Rival"/>
    </react>

    <!-- If it is revived, it starts calm. -->
    <react event="death" range="1" condition="same(perception, self)"
           behavior="light_alert, alert, uber_alert, danger" absolute="0">
      <percept event="calm"/>
    </react>

    <routine name="getting_up">
      <set name="down" value="0"/>
      <animate name="${get_up_anim}"/>
    </routine>
  </npctype>

</npctypes>
