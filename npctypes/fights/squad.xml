<!-- Riflemen that are spawned into one group form a squad. It needs locations of the type `cover`. -->
<npctype name="rifleman" parent="fighter">
  <var name="reach" value="30"/>
  <var name="aggro_range" value="30"/>
  <var name="shooters" value="2"/>  <!-- how many may fire at one enemy at a time -->

  <trigger name="call_out" while="enemies > 0" every="3">
    <percept event="help" about="enemy" target="others"/>
  </trigger>

  <!-- Hide, then fire if it is its turn. With no cover free, it only waits for its turn. -->
  <behavior name="fight" extend="yes" need="50" loop="yes">
    <try>
      <locate obj="cover" range="20" destination="Cover"
              where="not claimed(it) and reach > distance(it, enemy) and not visible(it, enemy) and reachable(it)"/>
      <using of="Cover">
        <navigate to="Cover" anim="run"/>
        <wait duration="random(1, 3)" anim="crouch"/>
      </using>
    </try>
    <call routine="fire"/>
  </behavior>

  <routine name="fire">
    <try>
      <using of="enemy" as="shoot" slots="shooters"><engage range="reach" anim="run" timeout="4" failure="give up"/></using>
    </try>
    <catch><wait duration="0.5" anim="crouch"/></catch>
  </routine>

  <!-- One at a time goes to where the enemy cannot face both it and the leader. -->
  <behavior name="flank" when="enemies > 0 and not is_leader and group_size > 2 and not claimed(enemy, 'flank')" retry="5">
    <using of="enemy" as="flank">
      <locate obj="point" around="enemy" range="15" samples="24" destination="Flank" best="angle(it, enemy, leader)"
              where="distance(it, enemy) > 8 and visible(it, enemy) and reachable(it)"/>
      <navigate to="Flank" anim="run"/>
      <loop iterations="3"><call routine="fire"/></loop>
    </using>
  </behavior>

  <react event="death" range="100" condition="same(perception, leader)" behavior="retreat">
    <locate among="enemies" destination="Threat"/>
  </react>
  <react event="death" range="1" condition="same(perception, self)" behavior="retreat" absolute="0"/>
  <behavior name="retreat" forgives="yes" completion_decay="-1">
    <navigate away_from="Threat" distance="40" anim="run"/>
    <wait duration="30" anim="crouch"/>
  </behavior>
</npctype>
