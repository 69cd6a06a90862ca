<!-- Ann leaves the world, Bob walks off, Cyd dies, and Dee only falls silent. -->
<scenario duration="190" step="0.2" clock="08:00">
  <npc id="with_ann" type="villager"/><player id="ann" pos="1,0,0"/>
  <npc id="with_bob" type="villager"/><player id="bob" pos="1,0,0"/>
  <npc id="with_cyd" type="villager"/><player id="cyd" pos="1,0,0"/>
  <npc id="with_dee" type="villager"/><player id="dee" pos="1,0,0"/>

  <at time="1">
    <perceive npc="with_ann" event="spoken_to" type="true" source="ann"/>
    <perceive npc="with_bob" event="spoken_to" type="true" source="bob"/>
    <perceive npc="with_cyd" event="spoken_to" type="true" source="cyd"/>
    <perceive npc="with_dee" event="spoken_to" type="true" source="dee"/>
  </at>
  <at time="10">
    <expect npc="with_ann, with_bob, with_cyd, with_dee" running="listen"/>
    <remove entity="ann"/><walk entity="bob" to="50,0,0"/><kill entity="cyd"/>
  </at>
  <at time="25"><expect npc="with_ann, with_bob, with_cyd" running="work"/></at>
  <at time="175"><expect npc="with_dee" running="listen"/></at>
  <at time="185"><expect npc="with_dee" running="work"/></at>
  <never fault="*"/>
</scenario>
