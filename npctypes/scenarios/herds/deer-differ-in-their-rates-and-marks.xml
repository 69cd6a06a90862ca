<scenario duration="1">
  <load path="../../herds"/>
  <npc id="deer" type="herd_deer" count="40" spread="100"/>
  <at time="1">
    <expect npc="deer" count="10..30" vars="water_drain=..0.00105"/>
    <expect npc="deer" count="10..30" vars="food_gain=..0.025"/>
    <expect npc="deer" count="10..30" vars="stamina_low=..0.325"/>
    <expect npc="deer" count="10..30" meters="food=..0.875"/>
  </at>
  <never fault="*"/>
</scenario>
