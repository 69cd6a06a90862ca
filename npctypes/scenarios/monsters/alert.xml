<!-- Alert walks to the threat with its eyes on it, inspects it from nearby, and tells nobody. -->
<scenario duration="15">
  <load path="../../monsters"/>
  <npc id="m" type="nosalis" group="pack"/>
  <npc id="mate" type="nosalis" pos="-3,0,0" group="pack" vars="rest_time=60"/>
  <at time="1"><perceive npc="m" event="threat" type="alert" pos="12,0,0"/></at>
  <always npc="m" looking="12,0,0" speed="1.5" from="3" to="8"/>
  <at time="10"><expect npc="m" running="alert" near="12,0,0" within="2.1"/></at>
  <at time="13"><expect npc="m" running="free"/></at>
  <in_order npc="m">
    <happened call="reaction"/>
    <happened call="looking_for_threat"/>
    <happened call="threat_inspection"/>
    <happened animate="look_around"/>
    <happened call="calming_down"/>
    <happened complete="alert"/>
  </in_order>
  <never call="territory_inspection"/>
  <never npc="mate" perceive="*"/>
  <never fault="*"/>
</scenario>
