<!-- A threat that the game sends with no place is where the monster stands, and a blow from nobody is an uber alert
     there. -->
<scenario duration="8">
  <load path="../../monsters"/>
  <npc id="m" type="nosalis" pos="5,0,5"/>
  <npc id="hurt" type="nosalis" pos="100,0,0" vars="uber_alert_time=3"/>
  <at time="1">
    <perceive npc="m" event="threat" type="alert"/>
    <perceive npc="hurt" event="damage" amount="5"/>
    <expect npc="m" running="alert" place="Threat" near="5,0,5"/>
    <expect npc="hurt" running="uber_alert" place="Threat" near="100,0,0" hate=""/>
  </at>
  <happened complete="alert, uber_alert" times="2"/>
  <never fail="*"/>
  <never fault="*"/>
</scenario>
