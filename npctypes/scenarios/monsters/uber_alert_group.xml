<!-- Uber alert shares the threat and the timer with the group, and with nobody else. A later threat to one member
     redirects both and winds the timer for both. -->
<scenario duration="26">
  <load path="../../monsters"/>
  <npctype name="Quick" parent="nosalis"><var name="uber_alert_time" value="12"/></npctype>
  <npc id="a" type="Quick" group="pack"/>
  <npc id="b" type="Quick" pos="10,0,0" group="pack"/>
  <npc id="stranger" type="Quick" pos="-3,0,0" group="others" vars="rest_time=60"/>
  <at time="1"><perceive npc="a" event="threat" type="uber_alert" pos="0,0,-12"/></at>
  <at time="2"><expect npc="a, b" running="uber_alert" place="Threat" near="0,0,-12" meters="alarm=11"/></at>
  <at time="10"><perceive npc="b" event="threat" type="uber_alert" pos="20,0,-12"/></at>
  <at time="11"><expect npc="a, b" place="Threat" near="20,0,-12" meters="alarm=11"/></at>
  <at time="21"><expect npc="a, b" running="uber_alert" near="20,0,-12" within="7"/></at>
  <happened complete="uber_alert" from="23" to="23.3" times="2"/>
  <happened call="reaction" times="2"/>
  <never npc="stranger" perceive="*"/>
  <never fault="*"/>
</scenario>
