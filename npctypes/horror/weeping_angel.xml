<!-- A statue while any player's eye is on it, and very fast while none is. -->
<npctypes>
  <operation name="hold_pose" help="Stops every animation in its pose, or lets them run again.">
    <param name="on" type="bool" required="yes" help="Which."/>
  </operation>

  <npctype name="weeping_angel" parent="directed, evictable, door_pusher, striker" senses_only="yes" think="0.1">
    <var name="hunt_speed" value="6"/>
    <var name="sight_range" value="30"/>
    <var name="player_fov" value="100"/>    <!-- as wide as the game's camera, or it is seen to move -->
    <var name="attack_damage" value="50"/>

    <!-- A statue opens no doors. -->
    <proximity name="door_ahead" extend="yes" enabled="running(hunt) or running(seek)"/>

    <!-- Checked so often that it stops within a frame or two. -->
    <watched range="60" fov="player_fov" interval="0.02"/>
    <sight range="sight_range * sense_factor" fov="360" dark="1" memory="10" interval="0.1"
           accept="not friendly(it)" best="if(reachable(it), 1000, 0) - distance(it)"/>

    <!-- It minds no other NPC until one strikes it. -->
    <sight name="grudge" targets="npcs" enabled="kind(Assailant) == 'npc'" accept="same(it, Assailant)"
           range="sight_range * sense_factor" fov="360" dark="1" memory="10" interval="0.1"/>

    <behavior name="lurk" initial="10" loop="yes">
      <wait duration="60" anim="weep"/>
    </behavior>

    <!-- Shot from beyond its sight, it goes to where the shot came from. -->
    <behavior name="seek" when="known(Attacker)" ladder="mind" rank="3">
      <try>
        <navigate to="Attacker" stop_within="if(visible(Attacker), 1, 0)"
                  vel="hunt_speed * speed_factor" ramp="0.6" anim="run"/>
      </try>
      <wait duration="2" anim="weep"/>
      <forget place="Attacker"/>
    </behavior>

    <behavior name="hunt" when="known(Seen)" ladder="mind" rank="4" loop="yes">
      <try>
        <navigate to="predicted(Seen)" until="1 >= distance(predicted(Seen)) and not behind_glass(Seen)"
                  vel="hunt_speed * speed_factor" ramp="0.6" look="Seen" anim="run"/>
      </try>
      <catch><wait duration="0.5"/></catch>
    </behavior>

    <behavior name="attack" ladder="mind" rank="5" completion_decay="-1">
      <call routine="blow" victim="Seen"/>
      <wait duration="attack_cooldown" anim="recover"/>
    </behavior>

    <!-- The top of the ladder: not even a safe area moves it while it is watched. -->
    <behavior name="freeze" when="watched" ladder="mind" rank="9" loop="yes">
      <wait duration="60"/>
    </behavior>

    <react event="damage" remember="Attacker"
           condition="not friendly(perception) and not in_sight(perception) and reachable(perception)"/>
    <react event="damage" remember="Assailant" condition="not friendly(perception)"/>
    <react event="faded" condition="same(perception, Assailant)"><forget place="Assailant"/></react>
    <react event="seen" condition="same(perception, Attacker)"><forget place="Attacker"/></react>
    <react event="death" range="1" condition="same(perception, self)" behavior="attack" absolute="0">
      <forget place="Attacker"/>
      <forget place="Assailant"/>
      <forget place="Seen"/>
    </react>

    <react event="watched"><hold_pose on="yes"/></react>
    <react event="unwatched"><hold_pose on="no"/></react>

    <!-- The cooldown is the reaction's, so that a blink does not cut it short. -->
    <react event="seen" behavior="attack" do_not_interrupt="attack"
           condition="attack_reach >= distance and not behind_glass(perception)" cooldown="attack_cooldown"/>
  </npctype>
</npctypes>
