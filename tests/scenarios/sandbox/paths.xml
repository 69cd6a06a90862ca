<!-- A path goes round a wall, over it for a flier, and nowhere into a closed room. -->
<scenario duration="9">
  <load path="types.xml"/>
  <npctype name="Flier" parent="Walker" flies="yes"/>
  <wall from="5,0,-3" to="5,0,30"/>
  <wall from="-5,0,-1" via="-5,0,1; -7,0,1; -7,0,-1" to="-5,0,-1"/>
  <npc id="ant" type="Walker"/>
  <npc id="fly" type="Flier"/>
  <npc id="shut_out" type="Walker"/>
  <at time="0">
    <perceive npc="ant, fly" event="go" pos="10,0,0"/>
    <perceive npc="shut_out" event="go" pos="-6,0,0"/>
  </at>
  <at time="1"><expect npc="ant, fly" speed="2"/></at>
  <at time="2.5"><expect npc="fly" near="5,0,0" within="0.01" heading="270"/></at>
  <at time="3"><expect npc="ant" near="5,0,-3.3" within="0.25"/></at>
  <at time="7"><expect npc="ant, fly" near="10,0,0" within="0.01" running="" speed="0"/></at>
  <happened npc="shut_out" fail="go" to="0.1"/>
  <always npc="shut_out" near="0,0,0" within="0"/>
  <never fault="*"/>
</scenario>
