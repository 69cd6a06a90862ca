<!-- Each deer is a herd of its own, 10 m from the player and facing another way. -->
<scenario duration="2">
  <load path="../../herds"/>
  <player id="ann" pos="0,0,-10"/>
  <npc id="ahead" type="herd_deer"/>
  <npc id="at_24" type="herd_deer" heading="24"/>
  <npc id="at_26" type="herd_deer" heading="26"/>
  <npc id="on_the_right" type="herd_deer" heading="90"/>
  <npc id="on_the_left" type="herd_deer" heading="270"/>
  <at time="2">
    <expect npc="ahead, at_24" meters="suspicion=0.439..0.441"/>
    <expect npc="at_26, on_the_right, on_the_left" meters="suspicion=0.219..0.221"/>
  </at>
  <never fault="*"/>
</scenario>
