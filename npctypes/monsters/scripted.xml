<!-- Monsters with no senses and no mental states. They do what the game's script says, one `cue` at a time:
     its type says what to do, and its place or source says where or to whom. species.xml has the rest of them. -->
<npctypes>

  <event name="cue"/>

  <operation name="cue_ended" help="Tells the game's script that a cue has run to its end, or failed.">
    <param name="cue" required="yes" help="The cue's type."/>
    <param name="outcome" type="keyword" values="done, failed" required="yes" help="How it ended."/>
  </operation>

  <npctype name="scripted_monster" template="yes" vel="walk_speed * pace">
    <var name="pace" value="1"/>              <!-- multiplies the game's walking and running speeds -->
    <var name="rest_time" value="60"/>        <!-- seconds that it idles before `idling` runs -->
    <var name="reach" value="2.5"/>           <!-- metres within which it strikes -->
    <var name="close_in" value="1"/>          <!-- metres from its victim at which a chase ends -->
    <var name="idle_anim" text="idle"/>
    <var name="walk_anim" text="walk"/>
    <var name="run_anim" text="run"/>

    <behavior name="free" initial="10" loop="yes">
      <wait duration="rest_time" anim="${idle_anim}"/>
      <try><call routine="idling"/></try>
    </behavior>

    <!-- What a species does now and then between cues. It should end where it began. -->
    <routine name="idling"/>

    <react event="cue" behavior="perform" restart="yes" when_invisible="yes" when_invincible="yes"/>
    <react event="death" range="1" condition="same(perception, self)" behavior="perform" absolute="0"/>

    <behavior name="perform" completion_decay="-1">
      <hate_list clear="yes"/>
      <try>
        <if test="type == 'walk'"><navigate to="perception" anim="${walk_anim}"/></if>
        <elif test="type == 'run'"><navigate to="perception" vel="run_speed * pace" anim="${run_anim}"/></elif>
        <elif test="type == 'face'"><rotate to="perception"/></elif>
        <elif test="type == 'attack'"><call routine="attacking"/></elif>
        <elif test="type != 'stop'"><call routine="own_cue"/></elif>
        <cue_ended cue="$perception_type" outcome="done"/>
      </try>
      <catch>
        <cue_ended cue="$perception_type" outcome="failed"/>
      </catch>
    </behavior>

    <!-- Any other cue plays the animation of that name. A species replaces this to add cues of its own. -->
    <routine name="own_cue">
      <animate name="$perception_type" toward="perception"/>
    </routine>

    <!-- Goes for the cue's source until it is dead or gone. It fails if there is no way to them. -->
    <routine name="attacking">
      <hate_list perception="yes" absolute="1"/>
      <loop until="enemies == 0"><call routine="assault"/></loop>
    </routine>

    <!-- One round of an attack. A species replaces this to fight in its own way. -->
    <routine name="assault">
      <call routine="bout" seconds="60"/>
    </routine>

    <!-- Catches up with the victim, and then strikes for so many seconds. -->
    <routine name="bout">
      <param name="seconds"/>
      <param name="haste" default="1"/>
      <engage range="reach" stop_within="close_in" outside_region="yes" vel="run_speed * pace * haste" anim="${run_anim}"
              until="reach >= distance(enemy) and visible(enemy) and not behind_glass(enemy)"/>
      <engage range="reach" stop_within="close_in" outside_region="yes" vel="run_speed * pace * haste" anim="${run_anim}"
              timeout="seconds"/>
    </routine>

    <!-- Draws back from the victim, if there is room. -->
    <routine name="drawing_back">
      <param name="metres"/>
      <try>
        <locate among="enemies" destination="Bitten"/>
        <navigate away_from="Bitten" distance="metres" vel="run_speed * pace" anim="${run_anim}"/>
      </try>
    </routine>
  </npctype>

  <!-- The worked example: one cue of her own, built from the same operations. -->
  <npctype name="big_mother" parent="scripted_monster">
    <var name="reach" value="3"/>
    <var name="charge_pace" value="2"/>       <!-- multiplies her running speed -->
    <var name="roar_loudness" value="3"/>
    <var name="stagger_time" value="2"/>      <!-- seconds for which she is open to attack after a charge -->

    <routine name="own_cue">
      <if test="type == 'charge'">
        <rotate to="perception"/>
        <noise kind="roar" loudness="roar_loudness"/>
        <animate name="roar"/>
        <navigate to="perception" vel="run_speed * charge_pace" anim="charge"/>
        <wait duration="stagger_time" anim="stagger"/>
      </if>
      <else>
        <animate name="$perception_type" toward="perception"/>
      </else>
    </routine>
  </npctype>

</npctypes>
