<?xml version="1.0" encoding="UTF-8"?>
<!--
  An outdoor monster that minds its own business until it is hit.

  Each behavior has a need, and the highest need runs. Only `walk` starts with one. Reactions raise
  the others above it, and each of those falls back when its work is done.
-->
<npctype name="Wanderer" ang_vel="120" spares="friendly(it)">
  <var name="roam" value="40"/>   <!-- Metres from its spawn at which it heads back. -->
  <var name="pursue" value="20"/> <!-- Metres within which an enemy is worth a chase. -->

  <behavior name="walk" initial="50" loop="yes">
    <move duration="8 + 4 * random()" vel="walk_speed" anim="walk"/>
    <if test="distance(spawn) > roam or not inside_region">
      <rotate to="spawn"/>
    </if>
    <else>
      <rotate type="random" min="-60" max="60"/>
    </else>
  </behavior>

  <!-- With `max`, one turn answers every bump that it took during a fight. -->
  <behavior name="turn" max="100" completion_decay="100">
    <if test="inside_region">
      <rotate type="random" min="120" max="240"/>
    </if>
    <else>
      <locate obj="region"/>
      <rotate to="Active"/>
      <navigate until="inside_region" vel="walk_speed" anim="walk"/>
    </else>
  </behavior>

  <!-- Melee never completes. It lowers the need by 10 on each beat with nobody to fight, until `walk` wins.
       With `max`, that takes no more than 12 s. -->
  <behavior name="fight" max="600">
    <melee melee_range="2" clear_line="yes" seek_range="pursue" stay="2" outside_region="yes"/>
  </behavior>

  <!-- It strikes as it runs, and hands back to `fight` once the enemy stands.
       Each chase that catches nobody calms the fight, so the timeout is how it tires of a faster enemy. -->
  <behavior name="chase" completion_decay="-1" interrupt="chase broken off">
    <engage approach="yes" range="2" seek_range="pursue" stay="2" outside_region="yes" timeout="6"
            vel="run_speed" anim="run"/>
  </behavior>

  <react event="collision" behavior="turn" delta="100"/>
  <react event="out of bounds" behavior="turn" delta="100"/>

  <!-- Every hit angers it, so it takes longer to calm down, and adds to its hate for whoever struck. -->
  <react event="attack" behavior="fight" delta="150" weight="0"/>
  <react event="damage" behavior="fight" delta="amount" weight="1"/>

  <!-- A running chase rises by as much, so that arrows do not break its stride. -->
  <react event="attack" behavior="chase" active_only="yes" delta="150" condition="distance > 3"/>
  <react event="damage" behavior="chase" active_only="yes" delta="amount" condition="distance > 3"/>

  <!-- Only in a child type with a <regard> does this sight ever look. -->
  <sight name="feud" targets="foes" range="pursue / 2" fov="360" remember="SeenFoe"/>
  <react event="seen" sense="feud" behavior="fight" absolute="150" weight="1" do_not_interrupt="fight, chase"/>

  <!-- No delta: `chase` goes 25 above the highest need, and afterwards back to where it was. -->
  <react event="target out of range" behavior="chase"/>
  <react event="chase broken off" behavior="chase" absolute="0"/>

  <!-- It does not run after a corpse, and it is calm if the game revives it. -->
  <react event="death" condition="same(perception, target)" only_interrupt="chase" behavior="chase" absolute="0"/>
  <react event="death" condition="same(perception, self)" behavior="fight, chase" absolute="0"/>
</npctype>
