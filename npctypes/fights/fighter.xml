<!-- Stands where it spawned, and fights whoever is hostile, strikes it, or is named in a call for help.
     It forgives its friends, and starts no second fight with someone that it has found it cannot get at. -->
<npctype name="fighter" vel="$RUN" safe_areas="ignore" spares="friendly(it) or (enemies == 0 and given_up(it))">
  <var name="reach" value="2"/>         <!-- metres within which it strikes -->
  <var name="keep_off" value="0"/>      <!-- metres within which it backs away -->
  <var name="aggro_range" value="12"/>  <!-- metres within which it sees the hostile -->
  <var name="leash" value="80"/>        <!-- metres from its spawn at which it gives up -->

  <sight name="eyes" range="aggro_range" fov="360" dark="0.5" accept="hostile(it) and hate(it) == 0"/>

  <behavior name="stand" initial="10" loop="yes">
    <try><navigate to="spawn" anim="run"/></try>
    <wait duration="60" anim="stand"/>
  </behavior>

  <behavior name="fight" when="enemies > 0" failure="give up" retry="2">
    <engage range="reach" keep="keep_off" stay="2" anim="run"/>
  </behavior>

  <trigger name="lured_away" while="enemies > 0" when="distance(spawn) > leash" behavior="go_back"/>
  <behavior name="go_back" forgives="yes" completion_decay="-1"><navigate to="spawn" anim="run"/></behavior>

  <react event="seen" weight="1"/>
  <react event="attack" weight="1"/>
  <react event="damage" weight="1"/>
  <react event="taunt" weight="1"/>
  <react event="help" weight="1" condition="hate(perception) == 0"/>
  <react event="give up"><hate_list clear="yes"/></react>
</npctype>
