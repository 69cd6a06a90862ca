<!-- Dogs and wolves: combat monsters that follow their noses, and their leaders. -->
<npctypes>

  <formula name="leader_is_alarmed" value="has_leader and leader_behavior == 'uber_alert'"/>

  <npctype name="canine_monster" parent="combat_monster" template="yes">

    <!-- Smell: Reaction → Searching for the Source → Inspection → Repeat or Calming Down -->

    <var name="smell_range" value="12"/>      <!-- metres -->
    <var name="track_count" value="40"/>      <!-- how many of a player's latest tracks count -->
    <var name="track_life" value="60"/>       <!-- seconds for which each lasts -->
    <var name="scent_memory" value="0.5"/>    <!-- seconds without a track before the trail is lost -->
    <var name="corpse_delay" value="20"/>     <!-- seconds before an unfound friendly corpse is a track -->
    <var name="sniff_distance" value="1.5"/>  <!-- metres within which a corpse has been sniffed -->
    <var name="search_time" value="15"/>      <!-- seconds that one search may take -->
    <var name="sniff_anim" text="sniff"/>
    <var name="sniff_walk_anim" text="sniff_walk"/>
    <var name="sniff_ground_anim" text="sniff_ground"/>

    <!-- The nearest track wins: a stranger's footprint, or a friend's corpse that the group has not found. -->
    <smell name="nose" enabled="mind_is_calm and not running(follow_leader)"
           range="smell_range" tracks="track_count" lifetime="track_life" corpse_delay="corpse_delay"
           memory="scent_memory" remember="Track"
           accept="if(kind(it) == 'corpse', friendly(it) and not marked(it, 'found') and reachable(it),
                      not friendly(it))"/>

    <react event="smelled" behavior="smell" do_not_interrupt="smell"/>

    <react event="smelled" type="corpse" condition="sniff_distance >= distance">
      <mark of="perception" as="found"/>
    </react>

    <behavior name="smell" ladder="mind" rank="0" completion_decay="-1" failure="calm">
      <call routine="reaction"/>
      <while test="known(Track)">
        <call routine="searching_for_source"/>
        <call routine="inspection"/>
      </while>
      <call routine="calming_down"/>
    </behavior>

    <react event="death" range="1" condition="same(perception, self)" behavior="smell" absolute="0"/>

    <routine name="reaction">
      <if test="down"><call routine="getting_up"/></if>
      <if test="running(smell)">
        <animate name="${sniff_anim}"/>
      </if>
      <else>
        <look at="Threat"/>
        <animate name="${interest_anim}" toward="Threat"/>
        <rotate to="Threat"/>
      </else>
    </routine>

    <!-- `Track` moves along the trail as the nose passes each print. It ends on time, or when the trail is lost. -->
    <routine name="searching_for_source">
      <try timeout="search_time" until="not known(Track)">
        <loop><navigate to="Track" anim="${sniff_walk_anim}"/></loop>
      </try>
    </routine>

    <routine name="inspection">
      <animate name="${sniff_ground_anim}"/>
    </routine>

    <!-- With a leader in uber alert: Leader Search → Territory Inspection → Repeat -->

    <var name="leader_reached" value="3"/>    <!-- metres at which it has reached the leader -->
    <var name="leader_departed" value="12"/>  <!-- metres at which it goes after the leader again -->
    <var name="own_threat" value="0"/>        <!-- state: its present alert is not one that it was only told of -->

    <behavior name="follow_leader" when="leader_is_alarmed and (mind_is_calm or not own_threat)" loop="yes">
      <percept event="heel"/>
      <look/>
      <call routine="leader_search"/>
      <locate obj="leader" destination="Post"/>
      <call routine="territory_inspection" around="Post" until="distance(leader) > leader_departed"/>
    </behavior>

    <routine name="leader_search">
      <try timeout="move_time">
        <navigate to="leader" stop_within="leader_reached" vel="run_speed * pace" anim="${sniff_walk_anim}"/>
      </try>
      <catch>  <!-- no path -->
        <animate name="${sniff_anim}"/>
      </catch>
    </routine>

    <react event="threat" condition="not relayed and type != 'disturbed'">
      <set name="own_threat" value="1"/>
    </react>

    <!-- An alarm preempts a lower threat of its own, and so leaves it with none. -->
    <react event="threat" condition="relayed" do_not_interrupt="uber_alert, danger">
      <set name="own_threat" value="0"/>
      <if test="leader_is_alarmed"><percept event="heel"/></if>
    </react>

    <!-- It leaves to the leader what it was only told of. -->
    <react event="heel" behavior="smell, light_alert, alert, uber_alert" absolute="0"/>
  </npctype>

  <npctype name="dog" parent="canine_monster">
    <var name="pace" value="1.2"/>
  </npctype>

  <npctype name="wolf" parent="canine_monster">
    <var name="pace" value="1.3"/>
    <var name="smell_range" value="16"/>
    <var name="night_vision" value="0.6"/>
  </npctype>

</npctypes>
