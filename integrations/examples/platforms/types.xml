<!-- The platform check's own types, so that editing a shipped one leaves the pins alone. They use as much
     arithmetic as they can: cones, turns, arcs, random points, drifting meters and every sense. -->
<npctypes>
  <operation name="note"><param name="value" type="number"/><param name="at" type="place"/></operation>

  <npctype name="pinned_prey" ang_vel="200">
    <var name="nerve" from="0.3" to="0.7"/>
    <meter name="fear" rate="-0.07 * nerve"><level name="afraid" at="nerve" leave="0.1"/></meter>
    <meter name="alarm" scope="group" rate="-0.2" max="9"/>
    <sight name="eyes" range="14" fov="250" offset="7" dark="0.4" targets="players, npcs" remember="Threat"/>
    <hearing name="ears" range="11"/>
    <neighbours name="herd" range="2.5"/>

    <behavior name="graze" initial="10" loop="yes">
      <locate obj="point" around="spawn" range="7"/>
      <navigate vel="1 + nerve" anim="walk"/>
      <rotate type="random" min="-170" max="170"/>
      <move duration="random(0.3, 1.1)" ang_vel="33" vel="0.9"/>
      <note value="sqrt(distance(spawn)) * (1 + fear) ^ 1.7 + alarm % 0.37" at="spawn"/>
    </behavior>
    <behavior name="bolt" when="reached(fear, afraid)" need="50">
      <navigate away_from="Threat" distance="9" vel="5.5" anim="run"/>
    </behavior>

    <react event="heard" remember="Threat"><feed meter="fear" amount="0.13"/><feed meter="alarm" amount="0.3"/></react>
    <react event="damage" remember="Threat"><feed meter="fear" amount="amount / 7"/></react>
  </npctype>

  <npctype name="pinned_hunter" ang_vel="140">
    <sight name="eyes" range="16" fov="110" vertical_fov="50" notice="2"/>
    <smell name="nose" range="6"/>
    <watched name="stare" range="12"/>

    <behavior name="patrol" initial="10" decay="0.01" loop="yes">
      <circle radius="3.3" angle="200" vel="2"/>
      <rotate to="spawn"/>
      <wait duration="random()" anim="sniff"/>
    </behavior>
    <behavior name="fight" max="120" decay="3"><melee melee_range="2" seek_range="18"/></behavior>
    <behavior name="chase" completion_decay="-1">
      <talk text="$name runs" target="no"/>
      <chase type="target" offset="1" timeout="4" vel="4.4"/>
    </behavior>

    <react event="seen" behavior="fight" delta="60" weight="1"/>
    <react event="damage" behavior="fight" delta="amount * 9" weight="1.3"/>
    <react event="target out of range" behavior="chase"/>
  </npctype>

  <npctype name="pinned_bird" parent="pinned_prey" flying="yes"/>
</npctypes>
