<!-- The one that claimed Ann is caged, and the one that claimed Bob is paused. -->
<scenario duration="15">
  <load path="../../horror"/>
  <wall from="-3,0,3" via="-3,0,-3; 3,0,-3; 3,0,3" to="-3,0,3" glass="yes"/>
  <npc id="caged" type="stalker" group="house"/>
  <npc id="paused" type="stalker" group="house" pos="100,0,0"/>
  <player id="ann" pos="0,0,-8"/>
  <player id="bob" pos="100,0,-15"/>
  <at time="2">
    <expect npc="caged, paused" running="hunt"/>
    <pause npc="paused"/>
    <npc id="west" type="stalker" group="house" pos="0,0,-14" heading="180"/>
    <npc id="east" type="stalker" group="house" pos="100,0,-5"/>
  </at>
  <happened npc="west" hit="ann" to="8"/>
  <happened npc="east" hit="bob" to="8"/>
  <never fault="*"/>
</scenario>
