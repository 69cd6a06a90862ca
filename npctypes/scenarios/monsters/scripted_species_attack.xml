<!-- Each kills a player who walks away, in its own way. -->
<scenario duration="60">
  <load path="../../monsters"/>
  <npc id="aqua_male_big" type="aqua_male_big" pos="0,0,0"/><player id="p0" pos="0,0,-12" hp="50"/>
  <npc id="grizly" type="grizly" pos="100,0,0"/><player id="p1" pos="100,0,-12" hp="50"/>
  <npc id="nosalis_female" type="nosalis_female" pos="200,0,0"/><player id="p2" pos="200,0,-12" hp="50"/>
  <npc id="arahind" type="arahind" pos="300,0,0"/><player id="p3" pos="300,0,-12" hp="50"/>
  <npc id="catfish" type="catfish" pos="400,0,0"/><player id="p4" pos="400,0,-12" hp="50"/>
  <npc id="water_worm" type="water_worm" pos="500,0,0"/><player id="p5" pos="500,0,-12" hp="50"/>
  <npc id="desert_worm" type="desert_worm" pos="600,0,0"/><player id="p6" pos="600,0,-12" hp="50"/>
  <npc id="simple_anomaly" type="simple_anomaly" pos="700,0,0"/><player id="p7" pos="700,0,-12" hp="50"/>
  <npc id="mantabat" type="mantabat" pos="800,0,0"/><player id="p8" pos="800,0,-12" hp="50"/>
  <npc id="raven" type="raven" pos="900,0,0"/><player id="p9" pos="900,0,-12" hp="50"/>
  <at time="1">
    <perceive npc="aqua_male_big" event="cue" type="attack" source="p0"/><walk entity="p0" to="0,0,-200"/>
    <perceive npc="grizly" event="cue" type="attack" source="p1"/><walk entity="p1" to="100,0,-200"/>
    <perceive npc="nosalis_female" event="cue" type="attack" source="p2"/><walk entity="p2" to="200,0,-200"/>
    <perceive npc="arahind" event="cue" type="attack" source="p3"/><walk entity="p3" to="300,0,-200"/>
    <perceive npc="catfish" event="cue" type="attack" source="p4"/><walk entity="p4" to="400,0,-200"/>
    <perceive npc="water_worm" event="cue" type="attack" source="p5"/><walk entity="p5" to="500,0,-200"/>
    <perceive npc="desert_worm" event="cue" type="attack" source="p6"/><walk entity="p6" to="600,0,-200"/>
    <perceive npc="simple_anomaly" event="cue" type="attack" source="p7"/><walk entity="p7" to="700,0,-200"/>
    <perceive npc="mantabat" event="cue" type="attack" source="p8"/><walk entity="p8" to="800,0,-200"/>
    <perceive npc="raven" event="cue" type="attack" source="p9"/><walk entity="p9" to="900,0,-200"/>
  </at>
  <in_order npc="aqua_male_big"><happened command="cast"/><happened hit="*"/></in_order>
  <in_order npc="grizly"><happened animate="rear_up"/><happened hit="*"/></in_order>
  <in_order npc="nosalis_female"><happened animate="shriek"/><happened hit="*"/><happened call="drawing_back"/></in_order>
  <in_order npc="arahind"><happened animate="scuttle"/><happened hit="*"/></in_order>
  <in_order npc="water_worm"><happened animate="lurk"/><happened hit="*"/><happened animate="sink"/></in_order>
  <in_order npc="desert_worm"><happened animate="rumble"/><happened hit="*"/><happened animate="dive"/></in_order>
  <in_order npc="simple_anomaly"><happened animate="charge_up"/><happened hit="*"/></in_order>
  <in_order npc="mantabat"><happened animate="glide"/><happened hit="*"/></in_order>
  <happened npc="catfish" call="drawing_back" times="2.."/>
  <happened npc="raven" call="drawing_back" times="2.."/>
  <happened hit="*" times="50"/>
  <happened command="cue_ended" containing="done" times="10"/>
  <never fault="*"/>
</scenario>
