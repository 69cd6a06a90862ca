<!-- A higher state preempts a lower one at once, never the reverse, even within one tick. The lower one does not
     come back. -->
<scenario duration="12">
  <load path="../../monsters"/>
  <npctype name="Quick" parent="nosalis"><var name="uber_alert_time" value="5"/></npctype>
  <npc id="m" type="Quick"/>
  <npc id="at_once" type="Quick" pos="100,0,0"/>
  <at time="1">
    <perceive npc="m" event="threat" type="light_alert" pos="-9,0,0"/>
    <perceive npc="at_once" event="threat" type="alert" pos="100,0,-3"/>
    <perceive npc="at_once" event="threat" type="light_alert" pos="109,0,0"/>
    <perceive npc="at_once" event="threat" type="disturbed" pos="91,0,0"/>
    <expect npc="m" running="light_alert"/>
    <expect npc="at_once" running="alert" place="Threat" near="100,0,-3" looking="100,0,-3"/>
  </at>
  <at time="1.5">
    <perceive npc="m" event="threat" type="alert" pos="-8,0,-8"/>
    <expect npc="m" running="alert" needs="light_alert=0"/>
  </at>
  <at time="2">
    <perceive npc="m" event="threat" type="uber_alert" pos="0,0,-4"/>
    <expect npc="m" running="uber_alert" needs="alert=0"/>
  </at>
  <at time="2.5">
    <perceive npc="m" event="threat" type="alert" pos="9,0,0"/>
    <perceive npc="m" event="threat" type="light_alert" pos="9,0,0"/>
    <perceive npc="m" event="threat" type="disturbed" pos="9,0,0"/>
    <expect npc="m" running="uber_alert" place="Threat" near="0,0,-4" looking="0,0,-4"/>
  </at>
  <never start="light_alert, alert" from="2"/>
  <never npc="at_once" start="light_alert"/>
  <at time="11"><expect npc="m, at_once" running="free"/></at>
  <never fault="*"/>
</scenario>
