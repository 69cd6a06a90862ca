<!-- Danger chases and strikes the most hated, changes to one who has done more harm, alerts the group, and is over
     when both are dead. -->
<scenario duration="14">
  <load path="../../monsters"/>
  <npc id="m" type="nosalis" group="pack"/>
  <npc id="mate" type="nosalis" pos="200,0,0" group="pack"/>
  <player id="ann" pos="0,0,10" hp="50"/>
  <character id="bob" pos="8,0,10" hp="20"/>
  <at time="1">
    <strike entity="m" by="ann" damage="10"/>
    <expect npc="m" running="danger" hate="ann=11"/>
  </at>
  <at time="1.5"><expect npc="mate" running="uber_alert" place="Threat" near="ann"/></at>
  <at time="4.5"><strike entity="m" by="bob" damage="30"/></at>
  <in_order npc="m">
    <happened hit="ann"/>
    <happened hit="bob"/>
    <happened hit="ann"/>
    <happened complete="danger"/>
    <happened start="free"/>
  </in_order>
  <never npc="m" start="uber_alert"/>
  <at time="14">
    <expect entity="ann, bob" alive="no"/>
    <expect npc="m" hate=""/>
  </at>
  <never fault="*"/>
</scenario>
