<!-- All 26 types spawn by name and live in an empty world: free, near the spawn, with no failure. The fifteen that
     have minds stroll. -->
<scenario duration="30">
  <npc id="nosalis" type="nosalis"/>
  <npc id="aqua_male_small" type="aqua_male_small"/>
  <npc id="aqua_female" type="aqua_female"/>
  <npc id="harpy" type="harpy"/>
  <npc id="lurker" type="lurker"/>
  <npc id="watchman" type="watchman"/>
  <npc id="dog" type="dog"/>
  <npc id="humanimal" type="humanimal"/>
  <npc id="wolf" type="wolf"/>
  <npc id="cannibal" type="cannibal"/>
  <npc id="rat" type="rat"/>
  <npc id="rabbit" type="rabbit"/>
  <npc id="deer" type="deer"/>
  <npc id="snake" type="snake"/>
  <npc id="slave" type="slave"/>
  <npc id="big_mother" type="big_mother"/>
  <npc id="aqua_male_big" type="aqua_male_big"/>
  <npc id="grizly" type="grizly"/>
  <npc id="simple_anomaly" type="simple_anomaly"/>
  <npc id="catfish" type="catfish"/>
  <npc id="water_worm" type="water_worm"/>
  <npc id="desert_worm" type="desert_worm"/>
  <npc id="nosalis_female" type="nosalis_female"/>
  <npc id="arahind" type="arahind"/>
  <npc id="mantabat" type="mantabat"/>
  <npc id="raven" type="raven"/>
  <always running="free" near="0,0,0" within="4"
          npc="nosalis, aqua_male_small, aqua_female, harpy, lurker, watchman, dog, humanimal, wolf, cannibal,
               rat, rabbit, deer, snake, slave,
               big_mother, aqua_male_big, grizly, simple_anomaly, catfish, water_worm,
               desert_worm, nosalis_female, arahind, mantabat, raven"/>
  <happened command="move_to" times="15.."/>
  <never fail="*"/>
  <never fault="*"/>
</scenario>
