<!-- A creature that is invisible while it is in its lair. The game is told with `set_visible`. -->
<npctypes>

  <npctype name="lair_dweller" template="yes" when_invisible="yes">
    <var name="in_lair" value="0"/>           <!-- state -->

    <routine name="hiding">
      <if test="not in_lair">
        <set name="in_lair" value="1"/>
        <locate obj="self" destination="Lair"/>
        <invisible/>
      </if>
    </routine>

    <!-- It follows from where the creature is, so no interruption leaves it unseen. -->
    <trigger name="come_out" while="in_lair" when="distance(Lair) > 0.1">
      <set name="in_lair" value="0"/>
      <visible/>
    </trigger>

    <react event="death" range="1" condition="in_lair and same(perception, self)">
      <set name="in_lair" value="0"/>
      <visible/>
    </react>
  </npctype>

</npctypes>
