<scenario duration="10">
  <load path="../sandbox/types.xml"/>
  <floor from="-10,0,-10" to="10,0,10"/>
  <floor from="-10,3,-10" to="10,3,10"/>
  <safe_area id="chapel" pos="0,0,0" radius="2" height="3"/>
  <unwalkable from="-1,3,5" to="1,3,7" height="1"/>
  <region id="over_the_pond" from="-1,0,5" to="1,0,7"/>
  <npc id="low" type="Walker" pos="-5,0,0"/><npc id="high" type="Walker" pos="-5,3,0"/>
  <npc id="dry" type="Walker" pos="-5,0,6"/><npc id="wary" type="Walker" pos="-5,3,6"/>
  <at time="0">
    <perceive npc="low" event="go" pos="5,0,0"/><perceive npc="high" event="go" pos="5,3,0"/>
    <perceive npc="dry" event="go" pos="5,0,6"/><perceive npc="wary" event="go" pos="5,3,6"/>
  </at>
  <always npc="low, high" outside="chapel"/>
  <always npc="wary" outside="over_the_pond"/>
  <happened npc="high, dry" complete="go" to="5" times="2"/>
  <happened npc="low, wary" complete="go" from="5.1" times="2"/>
  <never fault="*"/>
</scenario>
