<!-- Ways to look for someone: a patrol, a search round a point, and a round of the likely spots.
     Those are the locations of type `hiding_spot` and `interest`. The group shares how warm each is. -->
<npctypes>
  <npctype name="searcher" parent="directed" template="yes" senses_only="yes">
    <var name="patrol_speed" value="1.4"/>
    <var name="patrol_range" value="40"/>     <!-- it patrols the waypoints this near its spawn -->
    <var name="patrol_radius" value="8"/>     <!-- or, with none, the ground this near -->
    <var name="search_speed" value="2.2"/>
    <var name="search_radius" value="4"/>
    <var name="search_time" value="10"/>
    <var name="roam_time" value="30"/>
    <var name="roam_range" value="35"/>       <!-- a spot this far off is worth nothing -->
    <var name="stray_chance" value="0.2"/>    <!-- of any spot rather than the best -->
    <var name="share_visits" value="0"/>      <!-- 1 has the whole group leave alone a spot that it has checked -->

    <interest name="clues" points="hiding_spot, interest" reach="roam_range" drift="0.25" visited="40"
              share_visits="share_visits">
      <clue kind="player" radius="7" heat="4"/>
      <clue kind="door" radius="8" heat="5"/>
      <clue kind="running" radius="7" heat="1.5"/>
      <clue kind="footstep" radius="0" heat="0"/>
      <clue kind="chase" radius="0" heat="0"/>
    </interest>

    <react event="heard" when_invisible="yes" remember="Clue"><bump interest="clues"/></react>
    <react event="identified" remember="Clue"><bump interest="clues"/></react>
    <react event="lost" remember="Clue"><bump interest="clues"/></react>

    <routine name="patrol_leg">
      <wait duration="2" random="1" anim="idle"/>
      <try>
        <try>
          <locate obj="waypoint" random="yes" around="spawn" range="patrol_range"
                  where="distance(it) > 1 and reachable(it)" destination="Spot"/>
        </try>
        <catch>
          <locate obj="point" around="spawn" range="patrol_radius"
                  where="distance(it) > 2 and reachable(it)" destination="Spot"/>
        </catch>
        <navigate to="Spot" vel="patrol_speed * speed_factor" anim="walk"/>
      </try>
      <catch>  <!-- shut in: it paces where it is, unless it is meant to stand -->
        <try>
          <locate obj="point" range="search_radius" where="patrol_radius > 2 and reachable(it)" destination="Spot"/>
          <navigate to="Spot" vel="patrol_speed * speed_factor" anim="walk"/>
        </try>
      </catch>
    </routine>

    <!-- It has no end: call it with a `timeout`. -->
    <routine name="search_around">
      <param name="centre" type="place"/>
      <try><navigate to="centre" vel="search_speed * speed_factor" anim="prowl"/></try>
      <loop>
        <wait duration="1" anim="look_around"/>
        <try>
          <try>
            <locate obj="point" around="centre" range="search_radius"
                    where="distance(it) > 1 and reachable(it)" destination="Spot"/>
          </try>
          <catch>  <!-- walled in, or in a safe area: it searches where it is -->
            <locate obj="point" range="search_radius" where="distance(it) > 1 and reachable(it)" destination="Spot"/>
          </catch>
          <navigate to="Spot" vel="search_speed * speed_factor" anim="prowl"/>
        </try>
      </loop>
    </routine>

    <!-- It ends when nothing is worth a look, or the time is up. The claim keeps two off one spot,
         so give the behavior that calls this `interrupt="stopped roaming"`. -->
    <routine name="check_likely_spots">
      <try timeout="roam_time">
        <loop>
          <locate obj="interest:clues" stray="stray_chance" where="reachable(it)" destination="Spot"/>
          <try>
            <claim of="Spot" as="spot"/>
            <navigate to="Spot" stop_within="1" vel="search_speed * speed_factor" anim="prowl"/>
            <animate name="inspect" toward="Spot"/>
            <visit interest="clues" at="Spot"/>
            <claim of="Spot" as="checked" for="3"/>  <!-- nobody opens what it has only just shut -->
          </try>
        </loop>
      </try>
      <release as="spot"/>
    </routine>

    <react event="stopped roaming"><release as="spot"/></react>
  </npctype>
</npctypes>
