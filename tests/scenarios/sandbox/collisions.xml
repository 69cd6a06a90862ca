<!-- Walls, shut doors, holes, safe areas and the map's edge all stop a body 0.3 m short. -->
<scenario duration="6">
  <load path="types.xml"/>
  <bounds from="-5,0,-8" to="60,0,20"/>
  <wall from="-1,0,-4" to="1,0,-4"/>
  <door id="shut" from="9,0,-4" to="11,0,-4"/>
  <unwalkable pos="20,0,-5" radius="1"/>
  <safe_area id="porch" from="29,0,-6" to="31,0,-4"/>
  <door id="ajar" from="39,0,-4" to="41,0,-4" state="open"/>
  <npc id="a" type="Ram"/>
  <npc id="b" type="Ram" pos="10,0,0"/>
  <npc id="c" type="Ram" pos="20,0,0"/>
  <npc id="d" type="Ram" pos="30,0,0"/>
  <npc id="e" type="Ram" pos="40,0,0"/>
  <at time="6">
    <expect npc="a" near="0,0,-3.7" within="0.01"/>
    <expect npc="b" near="10,0,-3.7" within="0.01"/>
    <expect npc="c" near="20,0,-3.7" within="0.01"/>
    <expect npc="d" near="30,0,-3.7" within="0.01"/>
    <expect npc="e" near="40,0,-7.7" within="0.01"/>
  </at>
  <happened perceive="collision" times="5"/>
  <never fault="*"/>
</scenario>
