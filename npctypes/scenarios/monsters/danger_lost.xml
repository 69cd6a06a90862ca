<!-- An enemy who vanishes is sought where she was last seen, not where she is. Danger falls back to uber alert
     there. -->
<scenario duration="17">
  <load path="../../monsters"/>
  <npc id="m" type="nosalis" vars="uber_alert_time=12"/>
  <player id="ann" pos="0,0,-20"/>
  <at time="0.5"><strike entity="m" by="ann"/></at>
  <at time="2"><place entity="ann" pos="80,0,0"/></at>
  <at time="5.5"><expect npc="m" running="danger"/></at>
  <at time="6.5"><expect npc="m" running="uber_alert" hate="" place="Threat" near="0,0,-20"/></at>
  <always npc="m" near="0,0,-20" within="7" from="6"/>
  <in_order npc="m">
    <happened complete="danger"/>
    <happened start="uber_alert"/>
    <happened call="territory_inspection"/>
    <happened start="free"/>
  </in_order>
  <never fault="*"/>
</scenario>
