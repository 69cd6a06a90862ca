<!-- Wolves that the game gave no leader all take up a threat themselves. -->
<scenario duration="3">
  <load path="../../monsters"/>
  <npc id="wolf" type="wolf" count="3" spread="3" group="pack"/>
  <at time="0.5"><perceive npc="wolf1" event="threat" type="uber_alert" pos="0,0,-20"/></at>
  <always npc="wolf" running="uber_alert" from="0.6"/>
  <never call="leader_search"/>
  <never fault="*"/>
</scenario>
