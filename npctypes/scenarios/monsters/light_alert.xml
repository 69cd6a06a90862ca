<!-- Light alert turns to the threat and never walks. It looks around if the threat is nearby or hidden, and at the
     threat if that is far and visible. -->
<scenario duration="7">
  <load path="../../monsters"/>
  <wall from="208,0,-5" to="208,0,5"/>
  <npc id="near" type="nosalis"/>
  <npc id="visible" type="nosalis" pos="100,0,0"/>
  <npc id="hidden" type="nosalis" pos="200,0,0"/>
  <at time="1">
    <perceive npc="near" event="threat" type="light_alert" pos="3,0,0"/>
    <perceive npc="visible" event="threat" type="light_alert" pos="115,0,0"/>
    <perceive npc="hidden" event="threat" type="light_alert" pos="215,0,0"/>
  </at>
  <at time="6"><expect npc="near, visible, hidden" running="free" heading="270" looking=""/></at>
  <in_order npc="near">
    <happened call="reaction"/>
    <happened animate="interest"/>
    <happened command="face"/>
    <happened call="threat_inspection"/>
    <happened animate="look_around"/>
    <happened call="calming_down"/>
    <happened complete="light_alert"/>
  </in_order>
  <happened npc="visible" animate="look_at_threat" times="1"/>
  <never npc="visible" animate="look_around"/>
  <happened npc="hidden" animate="look_around" times="1"/>
  <never npc="near, hidden" animate="look_at_threat"/>
  <never command="move_to"/>
  <never fault="*"/>
</scenario>
