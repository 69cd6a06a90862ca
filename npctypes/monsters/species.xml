<!-- The scripted species. Each has its own way to pass the time, `idling`, and to fight, `assault`. -->
<npctypes>

  <!-- An amphibian. It spits at a victim who keeps their distance, and then wades in. -->
  <npctype name="aqua_male_big" parent="scripted_monster">
    <var name="reach" value="3"/>
    <var name="rest_time" value="20"/>

    <routine name="idling"><animate name="shake_off"/></routine>

    <routine name="assault">
      <if test="distance(enemy) > 2 * reach and visible(enemy) and not behind_glass(enemy)">
        <rotate to="enemy"/>
        <animate name="spit" toward="enemy"/>
        <cast spell="acid_spit" who="enemy"/>
      </if>
      <call routine="bout" seconds="4"/>
    </routine>
  </npctype>

  <!-- A bear. It rears up and roars, and then mauls for a long time. -->
  <npctype name="grizly" parent="scripted_monster">
    <var name="pace" value="1.3"/>
    <var name="rest_time" value="15"/>

    <routine name="idling">
      <animate name="sniff_air"/>
      <animate name="dig"/>
    </routine>

    <routine name="assault">
      <noise kind="roar" loudness="2"/>
      <animate name="rear_up" toward="enemy"/>
      <call routine="bout" seconds="8"/>
    </routine>
  </npctype>

  <!-- She shrieks, which brings the monsters that hear it, leaps in, and springs back. -->
  <npctype name="nosalis_female" parent="scripted_monster">
    <var name="pace" value="1.2"/>
    <var name="rest_time" value="15"/>

    <routine name="idling"><animate name="groom"/></routine>

    <routine name="assault">
      <noise kind="shriek" loudness="3"/>
      <animate name="shriek" toward="enemy"/>
      <call routine="bout" seconds="3" haste="2"/>
      <call routine="drawing_back" metres="5"/>
    </routine>
  </npctype>

  <!-- A spider. It works its way round behind a victim who is near, and stings. -->
  <npctype name="arahind" parent="scripted_monster">
    <var name="close_in" value="0.5"/>
    <var name="rest_time" value="12"/>

    <routine name="idling"><animate name="spin_web"/></routine>

    <routine name="assault">
      <try timeout="3">
        <locate obj="point" around="enemy" range="2 * reach" where="reachable(it)" best="bearing(enemy, it)"
                destination="Behind"/>
        <navigate to="Behind" vel="run_speed * pace" anim="scuttle"/>
      </try>
      <call routine="bout" seconds="2"/>
    </routine>
  </npctype>

  <!-- It swims a ring. It rams, bites once, and swims off for another run. -->
  <npctype name="catfish" parent="scripted_monster" swims="yes">
    <var name="walk_anim" text="swim"/>
    <var name="run_anim" text="swim_fast"/>
    <var name="rest_time" value="6"/>

    <routine name="idling"><circle radius="1.5" anim="${walk_anim}" timeout="15"/></routine>

    <routine name="assault">
      <call routine="bout" seconds="1.2" haste="1.5"/>
      <call routine="drawing_back" metres="8"/>
    </routine>
  </npctype>

  <!-- It lies in wait, bursts out when a victim comes near, and sinks again. -->
  <npctype name="water_worm" parent="scripted_monster" swims="yes">
    <var name="walk_anim" text="swim"/>
    <var name="run_anim" text="swim_fast"/>
    <var name="pace" value="0.6"/>
    <var name="rest_time" value="10"/>

    <routine name="idling">
      <animate name="surface"/>
      <animate name="sink"/>
    </routine>

    <routine name="assault">
      <wait duration="2" anim="lurk" until="2 * reach >= distance(enemy)"/>
      <animate name="surface" toward="enemy"/>
      <call routine="bout" seconds="3"/>
      <animate name="sink"/>
    </routine>
  </npctype>

  <!-- It tunnels to where its victim stood. The ground rumbles there, as a warning, before it breaks out. -->
  <npctype name="desert_worm" parent="scripted_monster">
    <var name="walk_anim" text="burrow"/>
    <var name="run_anim" text="burrow_fast"/>
    <var name="rest_time" value="20"/>

    <routine name="idling"><animate name="rumble"/></routine>

    <routine name="assault">
      <locate among="enemies" destination="Tremor"/>
      <try><navigate to="Tremor" stop_within="close_in" vel="run_speed * pace" anim="${run_anim}"/></try>
      <noise kind="rumble" loudness="2"/>
      <animate name="rumble"/>
      <call routine="bout" seconds="2"/>
      <animate name="dive"/>
    </routine>
  </npctype>

  <!-- Ball lightning. It drifts up to its victim, builds up a charge, and lets it go. -->
  <npctype name="simple_anomaly" parent="scripted_monster" flies="yes">
    <var name="walk_anim" text="drift"/>
    <var name="run_anim" text="surge"/>
    <var name="rest_time" value="8"/>

    <routine name="idling">
      <circle radius="1" angle="-360" vel="0.5" anim="${walk_anim}" timeout="15"/>
      <animate name="crackle"/>
    </routine>

    <routine name="assault">
      <try><navigate to="enemy" stop_within="reach" anim="${walk_anim}" timeout="3"/></try>
      <animate name="charge_up"/>
      <call routine="bout" seconds="1.2" haste="2"/>
      <noise kind="discharge" loudness="2"/>
    </routine>
  </npctype>

  <!-- It wheels once, and then swoops. -->
  <npctype name="mantabat" parent="scripted_monster" flies="yes">
    <var name="walk_anim" text="glide"/>
    <var name="run_anim" text="fly_fast"/>
    <var name="rest_time" value="10"/>

    <routine name="idling"><circle radius="1.8" anim="${walk_anim}" timeout="15"/></routine>

    <routine name="assault">
      <circle radius="2" vel="run_speed * pace" anim="${walk_anim}" timeout="4"/>
      <call routine="bout" seconds="1.2" haste="2"/>
    </routine>
  </npctype>

  <!-- It pecks about. It mobs a victim: a caw, a peck, and off again. -->
  <npctype name="raven" parent="scripted_monster" flies="yes">
    <var name="walk_anim" text="fly"/>
    <var name="run_anim" text="fly_fast"/>
    <var name="pace" value="1.5"/>
    <var name="rest_time" value="5"/>

    <routine name="idling">
      <choose>
        <option weight="3"><animate name="peck"/></option>
        <option><animate name="preen"/></option>
      </choose>
    </routine>

    <routine name="assault">
      <noise kind="caw"/>
      <call routine="bout" seconds="1.2"/>
      <call routine="drawing_back" metres="4"/>
    </routine>
  </npctype>

</npctypes>
