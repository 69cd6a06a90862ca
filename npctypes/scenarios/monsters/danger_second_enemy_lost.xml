<!-- A monster that kills one enemy, and cannot find the other, falls back to uber alert where that one struck from.
     So does one whose enemy leaves the world. -->
<scenario duration="6">
  <load path="../../monsters"/>
  <npc id="m" type="nosalis"/>
  <player id="sniper" pos="0,0,90"/>
  <player id="ann" pos="0,0,-2" hp="10"/>
  <npc id="other" type="nosalis" pos="200,0,0"/>
  <player id="bob" pos="200,0,-15"/>
  <at time="0">
    <strike entity="m" by="ann" damage="20"/>
    <strike entity="m" by="sniper"/>
    <strike entity="other" by="bob"/>
  </at>
  <at time="1"><remove entity="bob"/></at>
  <at time="2">
    <expect npc="m" running="danger" hate="sniper=11"/>
    <expect npc="other" running="uber_alert" place="Threat" near="200,0,-15"/>
  </at>
  <at time="5.5"><expect npc="m" running="uber_alert" hate="" place="Threat" near="sniper"/></at>
  <never fault="*"/>
</scenario>
