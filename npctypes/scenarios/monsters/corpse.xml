<!-- A corpse is an uber alert threat, once. One that has expired is ignored. -->
<scenario duration="12">
  <load path="../../monsters"/>
  <npctype name="Quick" parent="nosalis">
    <var name="corpse_expiry" value="9"/>
    <var name="uber_alert_time" value="4"/>
    <var name="rest_time" value="60"/>
  </npctype>
  <character id="victim" pos="0,0,8"/>
  <player id="ann" pos="100,0,0"/>
  <npc id="early" type="Quick"/>
  <npc id="late" type="Quick" pos="5,0,0"/>
  <at time="0.5"><kill entity="victim" by="ann"/></at>
  <at time="2"><place entity="early" heading="180"/></at>
  <at time="2.5"><expect npc="early" running="uber_alert" place="Threat" near="victim" hate=""/></at>
  <at time="10"><place entity="late" heading="180"/></at>
  <happened npc="early" start="uber_alert" times="1"/>
  <happened npc="early" complete="uber_alert"/>
  <happened npc="late" perceive="identified" source="victim"/>
  <always npc="late" running="free"/>
  <never fault="*"/>
</scenario>
