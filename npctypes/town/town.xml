<!-- A town needs locations of the types `table`, `bed` and `well`. The game sets the world's `truce`. -->
<npctypes>
  <npctype name="townsman" tags="townsfolk" vel="$WALK" safe_areas="ignore">
    <regard tag="townsfolk" standing="10"/>

    <meter name="hunger" initial="random(0, 0.7)" rate="1 / 300"/>
    <meter name="thirst" initial="random(0, 0.7)" rate="1 / 200"/>
    <meter name="fatigue" initial="random(0, 0.7)" rate="1 / 600"/>
    <meter name="loneliness" initial="random(0, 0.7)" rate="1 / 150"/>

    <behavior name="stroll" initial="10" loop="yes" resume="yes">
      <try><locate obj="point" around="spawn" range="8"/><navigate anim="walk"/></try>
      <catch><try><locate obj="point" range="4" where="reachable(it)"/><navigate anim="walk"/></try></catch>
      <wait duration="random(3, 8)" anim="stand"/>
    </behavior>

    <!-- These have one need, so none interrupts another. With no place free, it strolls and tries again. -->
    <behavior name="eat" when="hunger > 0.7" need="50" finish="yes" retry="20">
      <locate obj="table" where="not claimed(it) and reachable(it)"/>
      <using of="Active" slots="4" scope="world">
        <navigate stop_within="1" anim="walk"/><set name="hunger" value="0"/><wait duration="15" anim="eat"/>
      </using>
    </behavior>
    <behavior name="drink" when="thirst > 0.7" need="50" finish="yes" retry="20">
      <locate obj="well" where="not claimed(it) and reachable(it)"/>
      <using of="Active" slots="3" scope="world">
        <navigate stop_within="1" anim="walk"/><set name="thirst" value="0"/><wait duration="6" anim="drink"/>
      </using>
    </behavior>
    <behavior name="sleep" when="fatigue > 0.7" need="50" finish="yes" retry="20">
      <locate obj="bed" where="not claimed(it) and reachable(it)"/>
      <using of="Active" scope="world">
        <navigate anim="walk"/><set name="fatigue" value="0"/><wait duration="60" anim="sleep"/>
      </using>
    </behavior>

    <react event="damage" behavior="run_from_harm" absolute="100" restart="yes" cooldown="3" condition="not friendly(perception)"/>
    <sight name="feud" targets="foes" range="10" fov="360"/>
    <react event="seen" behavior="run_from_harm" absolute="100" do_not_interrupt="run_from_harm"/>
    <react event="death" range="1" condition="same(perception, self)" behavior="run_from_harm, keep_company" absolute="0"/>
    <behavior name="run_from_harm" completion_decay="-1" forgives="yes">
      <try><navigate away_from="perception" distance="15" vel="$RUN" anim="run" timeout="10"/></try>
      <wait duration="5" anim="cower"/>
    </behavior>

    <!-- It holds both itself and the other, so that no third can cut in. One who is busy does not answer. -->
    <behavior name="seek_company" when="loneliness > 0.7" need="50" finish="yes" retry="20">
      <locate among="allies" range="8" where="is(it, 'townsfolk') and not claimed(it, 'chat') and visible(it)" random="yes"/>
      <using of="self" as="chat" scope="world">
        <using of="Active" as="chat" scope="world">
          <forget place="Friend"/>
          <percept event="hello" about="self" target="target"/>
          <wait duration="1" until="known(Friend)"/>
          <call routine="chat"/>
        </using>
      </using>
    </behavior>
    <react event="hello" only_interrupt="stroll" behavior="keep_company" absolute="50" remember="Friend">
      <locate obj="perception"/><percept event="hello back" about="self" target="target"/>
    </react>
    <react event="hello back" remember="Friend"/>
    <behavior name="keep_company" completion_decay="-1"><call routine="chat"/></behavior>
    <routine name="chat">
      <rotate to="Friend"/><set name="loneliness" value="0"/><wait duration="8" anim="talk"/>
    </routine>
  </npctype>

  <!-- What the watch and the bandits share: a truce ends the fights between them that have begun. -->
  <npctype name="town_fighter" parent="fighter" template="yes">
    <var name="truce" value="0" scope="world"/>
    <trigger name="stand_down" while="truce" when="is(enemy, 'watch') or is(enemy, 'bandit')" every="0">
      <hate_list of="enemy" remove="yes"/>
    </trigger>
  </npctype>

  <npctype name="town_watch" parent="town_fighter" tags="watch">
    <regard tag="bandit" standing="if(truce, 0, -10)"/>
    <regard tag="watch" standing="10"/>
    <trigger name="whistle" while="enemies > 0" every="5"><percept event="help" about="enemy" target="allies" range="40"/></trigger>
  </npctype>

  <npctype name="town_bandit" parent="town_fighter" tags="bandit">
    <regard tag="watch" standing="if(truce, 0, -10)"/>
    <regard tag="bandit" standing="10"/>
  </npctype>
</npctypes>
