<!-- Each has its own habit between cues, and keeps to its mark. -->
<scenario duration="60">
  <load path="../../monsters"/>
  <npc id="aqua_male_big" type="aqua_male_big"/>
  <npc id="grizly" type="grizly"/>
  <npc id="nosalis_female" type="nosalis_female"/>
  <npc id="arahind" type="arahind"/>
  <npc id="catfish" type="catfish"/>
  <npc id="water_worm" type="water_worm"/>
  <npc id="desert_worm" type="desert_worm"/>
  <npc id="simple_anomaly" type="simple_anomaly"/>
  <npc id="mantabat" type="mantabat"/>
  <npc id="raven" type="raven"/>
  <happened npc="aqua_male_big" animate="shake_off"/>
  <happened npc="grizly" animate="dig"/>
  <happened npc="nosalis_female" animate="groom"/>
  <happened npc="arahind" animate="spin_web"/>
  <happened npc="water_worm" animate="surface"/>
  <happened npc="desert_worm" animate="rumble"/>
  <happened npc="raven" animate="peck, preen"/>
  <eventually npc="catfish" far="0,0,0" beyond="2.9"/>
  <eventually npc="simple_anomaly" far="0,0,0" beyond="1.9"/>
  <eventually npc="mantabat" far="0,0,0" beyond="3.5"/>
  <always npc="catfish, simple_anomaly, mantabat" near="0,0,0" within="4"/>
  <never fault="*"/>
</scenario>
