<!-- A dog sees to a threat of its own first, and leaves its leader for a new one. -->
<scenario duration="14">
  <load path="../../monsters"/>
  <character id="handler" pos="15,0,0"/>
  <npc id="dog" type="dog" leader="handler"/>
  <at time="1"><perceive npc="dog" event="threat" type="alert" pos="0,0,-5"/></at>
  <at time="2"><set entity="handler" activity="uber_alert"/></at>
  <at time="8">
    <expect npc="dog" running="follow_leader"/>
    <perceive npc="dog" event="threat" type="light_alert" pos="0,0,9"/>
    <expect npc="dog" running="light_alert"/>
  </at>
  <in_order npc="dog">
    <happened complete="alert"/>
    <happened call="leader_search"/>
    <happened complete="light_alert"/>
    <happened call="leader_search"/>
  </in_order>
  <never interrupt="alert"/>
  <never fault="*"/>
</scenario>
