<!-- Uber alert runs to the threat, inspects it, checks spots round it until the timer ends, and calms down. -->
<scenario duration="34">
  <load path="../../monsters"/>
  <npc id="m" type="nosalis"/>
  <at time="1"><perceive npc="m" event="threat" type="uber_alert" pos="0,0,-20"/></at>
  <at time="4"><expect npc="m" speed="4" looking="0,0,-20" meters="alarm=27"/></at>
  <always npc="m" running="uber_alert" near="0,0,-20" within="7" from="7" to="31.5"/>
  <at time="33"><expect npc="m" running="free"/></at>
  <in_order npc="m">
    <happened call="reaction"/>
    <happened call="looking_for_threat"/>
    <happened call="threat_inspection"/>
    <happened call="territory_inspection"/>
    <happened call="calming_down" from="31"/>
    <happened complete="uber_alert"/>
  </in_order>
  <happened command="move_to" from="7" to="31" times="4.."/>
  <never fault="*"/>
</scenario>
