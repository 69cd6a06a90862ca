<!-- Between them, these have something for every part of an explanation. -->
<npctypes>
  <npctype name="Boss">
    <var name="blows" value="0"/>
    <var name="mood" text="smug"/>
    <var name="alarm" value="0" scope="group"/>
    <meter name="fury" rate="-0.1" hold="1"><level name="hot" at="0.5" leave="0.2"/></meter>
    <hate fade="1"/>
    <sight range="12" fov="200"/>
    <behavior name="brood" initial="10" loop="yes"><call routine="pace"/></behavior>
    <behavior name="rage" decay="5" completion_decay="-1"><talk text="Fools!" target="no"/><wait duration="2"/></behavior>
    <behavior name="flee" when="blows > 0 and (blows > 9 or distance(Seen) > 50)" need="90"><wait duration="1"/></behavior>
    <behavior name="nap" growth="1.5" max="30" completion_decay="-1"><wait duration="1"/></behavior>
    <routine name="pace"><moveto x="0" y="0" z="-4" vel="2"/><moveto x="0" y="0" z="4" vel="2"/></routine>
    <react event="damage" behavior="rage" weight="1">
      <set name="blows" value="blows + 1"/><set name="alarm" value="1"/><feed meter="fury" amount="0.7"/>
      <percept event="help" target="others" about="perception"/>
    </react>
    <react event="damage" behavior="nap" condition="amount > 25 or mood == 'meek'"/>
  </npctype>
  <npctype name="Imp">
    <var name="reach" value="2.5"/>
    <behavior name="idle" initial="5" loop="yes"><wait duration="reach"/></behavior>
    <behavior name="help" completion_decay="-1">
      <claim of="Foe" as="bite"/><claim of="Foe" as="taunt" scope="world" for="3"/>
      <wait duration="4"/>
    </behavior>
    <react event="help" behavior="help" remember="Foe"/>
    <trigger name="peer" while="not running(help)" first="1" every="2"><locate obj="player" range="30" best="0 - distance(it)" destination="Mark"/></trigger>
  </npctype>
</npctypes>
