<!-- Three kinds of `blow`. The game decides whether one lands, so an NPC can aim at a memory and miss. -->
<npctypes>
  <operation name="strike" help="Hits someone, if they are in reach.">
    <param name="who" type="place" required="yes" help="The victim."/>
    <param name="damage" type="number" required="yes" help="Health to take."/>
  </operation>
  <operation name="grab" timed="yes" help="Holds someone, and hurts them on letting go, but never kills. It fails if they are out of reach.">
    <param name="who" type="place" required="yes" help="The victim."/>
    <param name="damage" type="number" required="yes" help="Health to take on release."/>
    <param name="hold" type="number" required="yes" help="Seconds to hold them."/>
  </operation>
  <operation name="hold_and_kill" timed="yes" help="Holds someone, and then kills them. A cancel lets them go unhurt. It fails if they are out of reach.">
    <param name="who" type="place" required="yes" help="The victim."/>
    <param name="hold" type="number" required="yes" help="Seconds to hold them."/>
  </operation>

  <npctype name="striker" template="yes">
    <var name="attack_reach" value="1.6"/>
    <var name="attack_damage" value="34"/>
    <var name="attack_cooldown" value="1.8"/>

    <routine name="blow">
      <param name="victim" type="place"/>
      <strike who="victim" damage="attack_damage"/>
    </routine>
  </npctype>

  <!-- A scare. The long cooldown gives the victim time to run. -->
  <npctype name="grabber" parent="striker" template="yes">
    <var name="attack_damage" value="20"/>
    <var name="attack_cooldown" value="4"/>
    <var name="grab_time" value="2"/>

    <routine name="blow">
      <param name="victim" type="place"/>
      <grab who="victim" damage="attack_damage" hold="grab_time"/>
    </routine>
  </npctype>

  <!-- The blow that would kill is a hold. Whoever kills or drives off the monster in that time saves the victim. -->
  <npctype name="executioner" parent="striker" template="yes">
    <var name="execution_time" value="1.5"/>

    <routine name="blow">
      <param name="victim" type="place"/>
      <if test="attack_damage >= stat(victim, 'hp')"><hold_and_kill who="victim" hold="execution_time"/></if>
      <else><strike who="victim" damage="attack_damage"/></else>
    </routine>
  </npctype>
</npctypes>
