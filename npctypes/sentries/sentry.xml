<!-- Stands at its post, takes a moment to identify what it sees, and votes on whether to attack it. -->
<npctypes>
  <formula name="sentry_wounded" value="0.3 * max_hp > hp"/>
  <formula name="sentry_sees_foe" value="in_sight(Foe) and approves(attack, target)"/>

  <npctype name="sentry" spares="friendly(it)">
    <var name="sight_range" value="20"/>
    <var name="reaction_time" value="0.75"/> <!-- seconds to identify something unknown -->
    <var name="memory_time" value="5"/>      <!-- seconds for which it is remembered out of sight -->
    <var name="familiar_time" value="30"/>   <!-- seconds more until it is forgotten -->
    <var name="guard_radius" value="12"/>    <!-- metres round its post that strangers must keep out of -->
    <var name="leash" value="30"/>           <!-- metres from its post beyond which it lets anyone go -->
    <var name="hearing_range" value="12"/>   <!-- metres, for a noise of loudness 1; 0 makes it deaf -->
    <var name="glance_time" value="2"/>      <!-- seconds for which a distraction holds it -->
    <var name="glance_rest" value="3"/>      <!-- seconds after a glance in which nothing that moves draws another -->

    <!-- `notice` catches whoever bumps into it from behind. What moves catches its eye before what is near. -->
    <sight name="eyes" targets="players, npcs, corpses, items, objects" range="sight_range" notice="1"
           identify="reaction_time" memory="memory_time" familiar="familiar_time"
           best="speed(it) > 0.3 and not friendly(it)"/>

    <hearing name="post_ears" private="yes" range="hearing_range" used_to="familiar_time" remember="Noise"
             accept="not friendly(it) and not in_sight(it)"/>

    <!--
      `in_sight` holds only for what the eyes have identified, so a glimpse is never voted on. Voting in `accept`
      makes `Foe` one that is approved, even with a friend or a crate in front of it. Of several it takes the
      nearest that it has a path to, and keeps that one while it can strike it.
    -->
    <sight name="aim" targets="players, npcs" range="sight_range" notice="1" remember="Foe"
           accept="in_sight(it) and approves(attack, it)" memory="memory_time" familiar="familiar_time"
           best="if(reachable(it), 1000, 0) + 3 * same(it, Foe) - distance(it)"/>

    <!-- The vote picks the enemy, so no blow turns it from `Foe`. -->
    <hate switch_near="1000000" switch_far="1000000"/>

    <!-- A vote of -2 refuses at once. Otherwise the three must add up to 3, for a mean of 1. -->
    <decision name="attack">
      <priority name="allegiance" vote="if(friendly(it) or not alive(it), -2,
                                        if(hate(it) > 0 or 0 > standing(it), 2,
                                        if(kind(it) == 'player' and standing(it) == 0, 1, -2)))"/>
      <priority name="territory" vote="if(distance(it, spawn) > leash, -2, if(distance(it, spawn) > guard_radius, 0, 2))"/>
      <priority name="nerve" vote="if(sentry_wounded, -1, 1)"/>
    </decision>

    <behavior name="guard" initial="10" loop="yes">
      <locate obj="spawn"/>
      <try><navigate anim="walk"/></try>
      <rotate type="locaterotation"/>
      <wait duration="30" anim="stand"/>
    </behavior>

    <behavior name="challenge" completion_decay="-1">
      <call routine="warn_off"/>
    </behavior>

    <behavior name="distracted" completion_decay="-1" preemption_margin="0">
      <rotate to="Noise"/>
      <wait duration="glance_time" anim="listen"/>
    </behavior>

    <!-- Hit by someone it cannot see, it goes to look, or takes cover if it cannot get at them. -->
    <behavior name="turn_round" completion_decay="-1">
      <rotate to="perception"/>
      <wait duration="reaction_time + 2"/>
      <try until="in_sight(perception)">
        <if test="leash >= distance(perception, spawn) and reachable(perception)">
          <navigate to="perception" stop_within="if(visible(perception), 2, 0)" vel="$RUN" anim="run"/>
        </if>
        <else>
          <locate obj="point" around="spawn" range="guard_radius" best="-distance(it)" samples="96"
                  where="not visible(it, perception) and reachable(it)" destination="Cover"/>
          <navigate to="Cover" vel="$RUN" anim="run"/>
        </else>
        <wait duration="memory_time" anim="search"/>
      </try>
      <catch>  <!-- no cover: it stays on its guard while the blows go on -->
        <while test="known(perception) and 3 > age(Attacker) and not in_sight(perception)"><wait duration="1"/></while>
      </catch>
    </behavior>

    <!-- It goes on voting, so a wound or the leash can end the fight. -->
    <behavior name="attack" when="known(Foe) and approves(attack, Foe)" need="100" retry="3" loop="yes">
      <hate_list of="Foe" taunt="yes" min="1"/>
      <try>
        <if test="sentry_sees_foe">
          <engage range="3" stop_within="1.5" seek_range="distance(Foe) + 3" vel="$RUN" anim="run"
                  until="not sentry_sees_foe"/>
        </if>
        <else until="sentry_sees_foe">
          <navigate to="Foe" stop_within="if(visible(Foe), 1.5, 0)" vel="$RUN" anim="run"/>
          <rotate to="Foe"/>
          <wait duration="1" anim="search"/>
        </else>
      </try>
      <catch>  <!-- no path: it holds its ground, and turns on anyone else who has hit it -->
        <if test="2 > age(Attacker)"><rotate to="Attacker"/></if>
        <else><rotate to="Foe"/></else>
        <wait duration="reaction_time + 0.5" anim="point"/>
      </catch>
    </behavior>

    <routine name="warn_off">
      <talk text="Halt! Come no closer." target="no"/>
      <rotate to="Stranger"/>
      <wait duration="3" anim="point"/>
    </routine>

    <react event="identified" type="player" condition="0 >= standing(perception) and not friendly(perception)"
           behavior="challenge" absolute="40" remember="Stranger"/>
    <react event="damage" weight="1" behavior="turn_round" absolute="70" do_not_interrupt="attack"/>
    <react event="seen" sense="aim" behavior="challenge, turn_round" absolute="0"/>
    <react event="seen" sense="aim" only_interrupt="attack" condition="not same(perception, target)">
      <hate_list perception="yes" taunt="yes" min="1"/>
    </react>
    <react event="damage" remember="Attacker" condition="not friendly(perception) and not same(perception, Foe)"/>
    <react event="death" range="1" condition="same(perception, self)" behavior="challenge, distracted, turn_round" absolute="0">
      <forget place="Foe"/>
    </react>
    <react event="forgotten"><hate_list perception="yes" remove="yes"/></react>

    <!-- Distractions: a noise turns its body, and a known thing that moves turns its head. -->
    <react event="heard" sense="post_ears" behavior="distracted" absolute="35" only_interrupt="guard"/>
    <react event="seen" sense="eyes" only_interrupt="guard" cooldown="glance_time + glance_rest"
           condition="speed(perception) > 0.3 and not friendly(perception)">
      <look at="Seen" for="glance_time"/>
    </react>
    <react event="seen" sense="aim" behavior="distracted" absolute="0" only_interrupt="attack"/>

    <!-- These change nothing here. They put each step of identification into the trace. -->
    <react event="noticed"/>
    <react event="identified"/>
    <react event="lost"/>
    <react event="faded"/>
  </npctype>
</npctypes>
