<!-- A disturbance does not stop a search. A light alert does, and the dog smells nothing until that is over. -->
<scenario duration="12">
  <load path="../../monsters"/>
  <npc id="dog" type="dog"/>
  <player id="ann" pos="0,0,-4" crouching="yes" invisible="yes"/>
  <at time="0"><walk entity="ann" to="0,0,-24" speed="4"/></at>
  <at time="2.5"><perceive npc="dog" event="threat" type="disturbed" pos="9,0,0"/></at>
  <at time="3">
    <expect npc="dog" running="smell" looking="9,0,0"/>
    <perceive npc="dog" event="threat" type="light_alert" pos="9,0,0"/>
    <expect npc="dog" running="light_alert" needs="smell=0"/>
  </at>
  <never perceive="smelled" from="3" to="6"/>
  <in_order npc="dog">
    <happened complete="light_alert"/>
    <happened start="smell"/>
  </in_order>
  <never fault="*"/>
</scenario>
