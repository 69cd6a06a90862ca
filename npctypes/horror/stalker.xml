<!-- An enemy that must look for you: it patrols, hears something, goes to look, spots you, hunts,
     loses you, searches, and gives up. This is its brain; its parents are the pieces in this folder.
     It never reads a player's position: `source(awareness)` is the last place that it saw or heard. -->
<npctypes>
  <npctype name="stalker" parent="starer, searcher, door_opener, striker" senses_only="yes">
    <var name="hunt_speed" value="4.2"/>
    <var name="claim_distance" value="6"/>  <!-- metres that it keeps from another member's quarry -->

    <behavior name="patrol" initial="10" loop="yes">
      <call routine="patrol_leg"/>
    </behavior>

    <!-- A behavior on the ladder ends those below it, and none of them can interrupt it. -->
    <behavior name="roam" ladder="mind" rank="1" completion_decay="-1" interrupt="stopped roaming">
      <call routine="check_likely_spots"/>
    </behavior>

    <behavior name="search" ladder="mind" rank="2" completion_decay="-1" then="roam">
      <call routine="search_around" centre="predicted(source(awareness))" timeout="search_time"/>
    </behavior>

    <behavior name="investigate" ladder="mind" rank="3" completion_decay="-1" then="search">
      <try>
        <rotate to="source(awareness)"/>
        <if test="not reached(awareness, alerted)"><wait duration="1" anim="listen"/></if>
        <navigate to="source(awareness)" stop_within="if(visible(source(awareness)), 1, 0)" anim="prowl"
                  until="claimed(Seen, 'quarry') and claim_distance >= distance(Seen)"
                  settle="if(reached(awareness, alerted), settle_time, 0)"
                  vel="if(reached(awareness, alerted), hunt_speed, search_speed) * speed_factor"/>
      </try>
      <wait duration="1" anim="listen"/>
      <!-- It can get no nearer, and the noise or the blows go on. -->
      <while test="(1 > age(source(awareness)) or 3 > age(Assailant))
                   and (1.5 > distance(source(awareness)) or not reachable(source(awareness)))">
        <wait duration="1" anim="listen"/>
      </while>
      <while test="in_sight(Seen) and claimed(Seen, 'quarry') and claim_distance >= distance(Seen)">
        <wait duration="1" anim="stare"/>
      </while>
    </behavior>

    <behavior name="hunt" ladder="mind" rank="4" completion_decay="-1" loop="yes">
      <try>
        <navigate to="predicted(source(awareness))" stop_within="if(behind_glass(Quarry), 0, 1)"
                  vel="hunt_speed * speed_factor" ramp="1" settle="if(in_sight(Quarry), 0, settle_time)" anim="run"/>
      </try>
      <catch>  <!-- no path: it turns on anyone else who has hit it -->
        <if test="2 > age(Attacker)"><rotate to="Attacker"/></if>
        <wait duration="1" anim="snarl"/>
      </catch>
      <if test="not in_sight(Quarry)"><goto behavior="search"/></if>
    </behavior>

    <behavior name="attack" ladder="mind" rank="5" completion_decay="-1" then="hunt">
      <try>
        <if test="bearing(Quarry) > 45"><rotate to="Quarry"/></if>
        <if test="in_sight(Quarry)"><call routine="blow" victim="Quarry"/></if>
      </try>
      <wait duration="attack_cooldown" anim="recover"/>
      <if test="not alive(Quarry)"><goto behavior="search"/></if>
    </behavior>

    <react event="heard" behavior="investigate" condition="reached(awareness, suspicious)"/>
    <react event="seen" behavior="investigate" condition="reached(awareness, suspicious)"/>
    <react event="quarry" type="won" behavior="hunt"/>
    <react event="quarry" type="won" behavior="attack" condition="attack_reach >= distance and not behind_glass(perception)"/>

    <!-- It hangs back from another member's quarry, unless they come to it or hit it. -->
    <react event="quarry" type="lost" behavior="hunt" remember="Quarry"
           condition="claim_distance / 2 >= distance or (same(perception, Attacker) and 10 > age(Attacker))"/>
    <react event="quarry" type="lost" behavior="attack" condition="attack_reach >= distance and not behind_glass(perception)"/>

    <react event="damage" behavior="investigate" condition="not friendly(perception)"/>
    <react event="damage" remember="Attacker" condition="not friendly(perception) and not same(perception, Quarry)"/>
    <react event="death" range="1" condition="same(perception, self)"
           behavior="roam, search, investigate, hunt, attack, stare" absolute="0"/>

    <!-- Others hear it run, and come. -->
    <footsteps loudness="if(running(hunt), 1, 0)" kind="chase"/>

    <voice>
      <lines chance="0.2"><line text="Hhhh..."/><line text="Mmnnh."/><line text="So quiet."/></lines>
      <lines during="investigate, search, roam"><line text="Who is there?"/><line text="Come out."/></lines>
      <lines during="hunt, attack" chance="0.7"><line text="Mine!"/><line text="Run, then!"/></lines>
      <lines during="stare" chance="1"><line text="I see you."/><line text="I can wait."/></lines>
    </voice>
  </npctype>
</npctypes>
