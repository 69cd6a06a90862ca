<!-- Each row of three sentries faces its own player, 100 m from the next row. -->
<scenario duration="1.5">
  <load path="../../sentries"/>

  <player id="far_stranger" pos="0,0,-16"/>
  <npc id="plain1" type="sentry"/>
  <npc id="brave1" type="sentry_brave" pos="3,0,0"/>
  <npc id="timid1" type="sentry_timid" pos="-3,0,0"/>

  <player id="near_stranger" pos="100,0,-8"/>
  <npc id="plain2" type="sentry" pos="100,0,0"/>
  <npc id="brave2" type="sentry_brave" pos="103,0,0"/>
  <npc id="timid2" type="sentry_timid" pos="97,0,0"/>

  <player id="near_enemy" pos="200,0,-8" standing="-1"/>
  <npc id="plain3" type="sentry" pos="200,0,0"/>
  <npc id="brave3" type="sentry_brave" pos="203,0,0"/>
  <npc id="timid3" type="sentry_timid" pos="197,0,0"/>

  <player id="enemy_of_the_wounded" pos="300,0,-8" standing="-1"/>
  <npc id="plain4" type="sentry" pos="300,0,0" hp="10" max_hp="100"/>
  <npc id="brave4" type="sentry_brave" pos="303,0,0" hp="10" max_hp="100"/>
  <npc id="timid4" type="sentry_timid" pos="297,0,0" hp="10" max_hp="100"/>

  <at time="1.5">
    <expect npc="brave1, brave2, brave3, brave4, plain2, plain3, plain4, timid3" running="attack"/>
    <expect npc="plain1, timid1, timid2, timid4" running="challenge"/>
  </at>
  <happened npc="brave1" decision="attack" verdict="approved_at_once"/>
  <happened npc="timid3" decision="attack" verdict="approved"/>
  <happened npc="timid2" decision="attack" verdict="refused"/>
  <happened npc="timid4" decision="attack" verdict="vetoed" containing="nerve"/>
  <never fault="*"/>
</scenario>
