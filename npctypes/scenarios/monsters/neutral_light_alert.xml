<!-- Neutral monsters are disturbed, and lightly alert, as combat ones are. They tell nobody. -->
<scenario duration="6">
  <load path="../../monsters"/>
  <npc id="deer" type="deer" group="herd"/>
  <npc id="mate" type="deer" pos="3,0,0" group="herd"/>
  <at time="0.5">
    <perceive npc="deer" event="threat" type="disturbed" pos="-9,0,0"/>
    <expect npc="deer" running="free" looking="-9,0,0"/>
  </at>
  <at time="1"><perceive npc="deer" event="threat" type="light_alert" pos="-12,0,0"/></at>
  <in_order npc="deer">
    <happened call="reaction"/>
    <happened call="threat_inspection"/>
    <happened call="calming_down"/>
    <happened complete="light_alert"/>
  </in_order>
  <never command="move_to"/>
  <never npc="mate" perceive="*"/>
  <never fault="*"/>
</scenario>
