<scenario duration="2">
  <load path="../../herds"/>
  <player id="ann"/>
  <npc id="at_5" type="herd_deer" pos="0,0,5"/>
  <npc id="at_15" type="herd_deer" pos="0,0,15"/>
  <npc id="at_25" type="herd_deer" pos="0,0,25"/>
  <npc id="at_31" type="herd_deer" pos="0,0,31"/>
  <at time="2">
    <expect npc="at_5" meters="suspicion=0.52"/>
    <expect npc="at_15" meters="suspicion=0.36"/>
    <expect npc="at_25" meters="suspicion=0.2"/>
    <expect npc="at_31" meters="suspicion=0"/>
  </at>
  <never fault="*"/>
</scenario>
