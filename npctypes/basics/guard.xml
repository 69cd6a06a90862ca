<!-- Keeps watch where it spawned, and fights hostile players and whoever attacks it.
     It cannot be lured away: past its leash it runs back, forgives everyone and ignores blows on the way.
     It forgives its friends, and starts no second fight with someone that it has found it cannot get at.
     For a minute after it has turned back, it lets be whoever is beyond its leash. -->
<npctype name="guard" safe_areas="ignore"
         spares="friendly(it) or dead(it)
                 or (enemies == 0 and (given_up(it) or (60 > age(TurnedBack) and distance(it, spawn) > leash + reach)))">

  <var name="leash" value="20"/>          <!-- Metres from its post at which it gives up a chase. -->
  <var name="alert_range" value="10"/>    <!-- Metres within which it sees hostile players. -->
  <var name="hostile_below" value="0"/>   <!-- A player of lower standing is attacked on sight. -->
  <var name="reach" value="2"/>           <!-- Metres that its blows reach. -->

  <!-- A rival must be 10% more hated than its present enemy to take over, or 30% from out of reach. -->
  <hate fade="0.2" switch_near="1.1" switch_far="1.3"/>

  <sight range="alert_range" fov="360" dark="0.5" interval="0.5"
         accept="hostile_below > standing(it) and leash + reach > distance(it, spawn)"/>

  <!-- It starts from the top after every fight. Any enemy that is left then was out of reach. -->
  <behavior name="keep_watch" initial="10" loop="yes">
    <if test="enemies > 0"><goto behavior="go_back"/></if>
    <locate obj="spawn"/>
    <navigate vel="$WALK" anim="walk" force="yes"/>
    <rotate type="locaterotation"/>
    <call routine="on_duty"/>
  </behavior>

  <!-- Replace this for a guard that paces or chats. -->
  <routine name="on_duty">
    <wait duration="60" anim="stand"/>
  </routine>

  <!-- <engage> ends the fight when it can get at no enemy. One who is well out of reach is left to `close_in`. -->
  <behavior name="fight" ladder="duty" rank="1" completion_decay="-1">
    <engage range="reach" seek_range="2 * leash" stay="2" out_of_range="target out of range"
            vel="$RUN" anim="run" until="distance(spawn) > leash"/>
    <if test="distance(spawn) > leash"><goto behavior="go_back"/></if>
  </behavior>

  <behavior name="close_in" ladder="duty" rank="1" completion_decay="-1">
    <engage range="reach" seek_range="2 * leash" stay="2" approach="yes"
            vel="$RUN" anim="run" until="distance(spawn) > leash"/>
    <if test="distance(spawn) > leash"><goto behavior="go_back"/></if>
  </behavior>

  <!-- The leash. Its rank ends the fight and keeps another from starting; `forgives` empties the hate list. -->
  <behavior name="go_back" ladder="duty" rank="2" forgives="yes" completion_decay="-1">
    <locate obj="self" destination="TurnedBack"/>
    <navigate to="spawn" vel="$RUN" anim="run" force="yes"/>
  </behavior>

  <react event="seen" behavior="fight" absolute="100" weight="5" condition="hate(perception) == 0"/>
  <react event="attack" behavior="fight" absolute="100" weight="10"/>
  <react event="damage" behavior="fight" absolute="100" weight="1"/>
  <react event="taunt" behavior="fight" absolute="100" weight="1"/>
  <react event="target out of range" behavior="close_in"/>
  <react event="death" condition="same(perception, self)" behavior="fight, close_in" absolute="0"/>

</npctype>
