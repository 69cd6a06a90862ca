<!-- The first witness of a kill is in danger at its first glimpse of the killer. -->
<scenario duration="3">
  <load path="../../monsters"/>
  <character id="victim" pos="0,0,-6"/>
  <npc id="m" type="nosalis"/>
  <player id="ann" pos="0,0,45"/>
  <at time="1"><kill entity="victim" by="ann"/></at>
  <at time="2">
    <expect npc="m" running="uber_alert"/>
    <place entity="ann" pos="0,0,1"/>
  </at>
  <at time="2.3"><expect npc="m" running="danger" meters="awareness=..5"/></at>
  <never fault="*"/>
</scenario>
