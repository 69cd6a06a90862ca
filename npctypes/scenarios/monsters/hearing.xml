<!-- A noise's strength chooses the level. Distance and walls weaken it. -->
<scenario duration="2">
  <load path="../../monsters"/>
  <wall from="495,0,2" to="505,0,2"/>
  <npc id="faint" type="cannibal"/>
  <npc id="soft" type="cannibal" pos="100,0,0"/>
  <npc id="close" type="cannibal" pos="200,0,0"/>
  <npc id="loud" type="cannibal" pos="350,0,0"/>
  <npc id="walled" type="cannibal" pos="500,0,0"/>
  <at time="1">
    <noise pos="0,0,22"/>
    <noise pos="100,0,15"/>
    <noise pos="200,0,5"/>
    <noise pos="350,0,15" loudness="2"/>
    <noise pos="500,0,5"/>
  </at>
  <at time="1.5">
    <expect npc="faint" running="free" looking="0,0,22"/>
    <expect npc="soft, walled" running="light_alert"/>
    <expect npc="close" running="alert"/>
    <expect npc="loud" running="uber_alert"/>
  </at>
  <never fault="*"/>
</scenario>
