<!-- No scripted monster minds a threat, a noise, a blow or a player in plain view. -->
<scenario duration="3">
  <load path="../../monsters"/>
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
  <player id="ann" pos="0,0,-3"/>
  <at time="1">
    <broadcast event="threat" type="uber_alert" source="ann"/>
    <broadcast event="damage" source="ann" amount="10"/>
    <noise source="ann" loudness="3"/>
  </at>
  <never perceive="*"/>
  <happened start="*" times="11"/>
  <never fault="*"/>
</scenario>
