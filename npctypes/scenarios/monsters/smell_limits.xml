<!-- No track is smelled that is too old, that is not among the player's last few, or that would lie off the walkable
     map. The same trail with none of these is. -->
<scenario duration="9">
  <load path="../../monsters"/>
  <unwalkable from="190,0,-2" to="210,0,-40"/>
  <player id="ann" pos="0,0,-4" crouching="yes" invisible="yes"/>
  <player id="wader" pos="200,0,-4" crouching="yes" invisible="yes"/>
  <at time="0">
    <walk entity="ann" to="0,0,-36" speed="8"/>
    <walk entity="wader" to="200,0,-36" speed="8"/>
  </at>
  <at time="7">
    <npc id="too_late" type="dog" vars="track_life=5"/>
    <npc id="too_far_back" type="dog" vars="track_count=5"/>
    <npc id="by_water" type="dog" pos="200,0,0"/>
    <npc id="in_time" type="dog"/>
  </at>
  <happened npc="in_time" start="smell"/>
  <never npc="too_late, too_far_back, by_water" perceive="*"/>
  <never fault="*"/>
</scenario>
