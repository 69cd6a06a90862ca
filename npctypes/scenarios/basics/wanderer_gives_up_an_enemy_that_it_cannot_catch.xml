<!-- Ann is walled in, Bob outruns his troll, and Cyd keeps just ahead of hers. -->
<scenario duration="90" step="0.1">
  <load path="../../basics"/>
  <wall from="4,0,-1" via="6,0,-1; 6,0,1; 4,0,1" to="4,0,-1"/>
  <npc id="barred" type="Wanderer"/>
  <player id="ann" pos="5,0,0"/>
  <npc id="outrun" type="Wanderer" pos="0,0,100"/>
  <player id="bob" pos="1,0,100"/>
  <npc id="teased" type="Wanderer" pos="0,0,200"/>
  <player id="cyd" pos="3,0,200"/>
  <at time="0">
    <strike entity="barred" by="ann"/>
    <strike entity="outrun" by="bob"/>
    <strike entity="teased" by="cyd"/>
    <walk entity="bob" to="500,0,100" speed="7"/>
    <walk entity="cyd" to="500,0,200" speed="4"/>
  </at>
  <at time="4"><expect npc="barred" running="walk"/></at>
  <at time="10"><expect npc="outrun" running="walk"/><expect npc="teased" running="chase"/></at>
  <at time="90"><expect npc="teased" running="walk"/></at>
  <happened npc="barred" fail="chase"/>
  <never fault="*"/>
</scenario>
