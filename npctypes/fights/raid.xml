<!-- A boss in three phases, and the adds that it summons. Its timers start afresh in each fight. -->
<npctypes>
  <formula name="health_of_it" value="stat(it, 'hp') / stat(it, 'max_hp')"/>

  <npctype name="raid_boss" parent="fighter">
    <var name="enrage_after" value="180"/>  <!-- seconds -->
    <var name="phase" value="1"/>
    <var name="power" value="1"/>

    <trigger name="cleave" while="enemies > 0" when="not cut_off(target)" first="random(4, 8)" every="random(10, 15)">
      <cast spell="cleave" who="target" k="power"/>
    </trigger>
    <trigger name="hateful_bolt" while="enemies > 0" first="random(8, 12)" every="random(12, 18)">
      <locate among="enemies" best="hate(it)" skip="1" destination="Victim"/>
      <cast spell="hateful_bolt" who="Victim" k="power"/>
    </trigger>
    <trigger name="meteor" while="phase >= 2" first="random(3, 6)" every="random(8, 12) / (phase - 1)">
      <locate among="enemies" random="yes" destination="Victim"/>
      <cast spell="meteor" who="Victim" k="power"/>
    </trigger>

    <trigger name="phase_two" while="enemies > 0" when="0.66 >= hp / max_hp">
      <set name="phase" value="2"/><summon type="raid_add" count="2"/>
    </trigger>
    <trigger name="phase_three" while="enemies > 0" when="0.33 >= hp / max_hp">
      <set name="phase" value="3"/><summon type="raid_healer"/>
    </trigger>
    <trigger name="enrage" while="enemies > 0" first="enrage_after">
      <set name="power" value="5"/><talk text="Enough!" target="no"/>
    </trigger>
    <trigger name="rally" while="enemies > 0 and phase >= 2" every="1">
      <percept event="help" about="enemy" target="allies" range="60"/>
    </trigger>

    <trigger name="reset" while="enemies == 0" when="max_hp > hp or phase > 1 or power > 1" every="2">
      <set name="phase" value="1"/><set name="power" value="1"/><heal amount="max_hp"/>
      <percept event="dismiss" about="self" target="allies"/>
    </trigger>
  </npctype>

  <npctype name="raid_add" parent="fighter">
    <react event="dismiss" condition="same(perception, owner)" when_dead="yes"><delete_npc/></react>
  </npctype>

  <npctype name="raid_healer" parent="raid_add">
    <var name="reach" value="20"/><var name="keep_off" value="6"/>
    <trigger name="mend" first="2" every="6">
      <locate among="allies, self" range="40" where="0.9 > health_of_it" best="-health_of_it" destination="Patient"/>
      <heal who="Patient" amount="0.05 * stat(Patient, 'max_hp')"/>
    </trigger>
  </npctype>
</npctypes>
