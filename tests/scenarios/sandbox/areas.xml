<!-- Paths go round holes and safe areas, even one that is switched on after they were planned. -->
<scenario duration="9">
  <load path="types.xml"/>
  <safe_area id="camp" pos="6,0,0" radius="2" on="no"/>
  <unwalkable from="4,0,18" to="8,0,22"/>
  <region id="pond" from="4,0,18" to="8,0,22"/>
  <npc id="a" type="Walker"/>
  <npc id="b" type="Walker" pos="0,0,20"/>
  <npc id="c" type="Walker" pos="6,0,-9"/>
  <at time="0"><perceive npc="a" event="go" pos="12,0,0"/><perceive npc="b" event="go" pos="12,0,20"/></at>
  <at time="1"><switch id="camp" on="yes"/><perceive npc="c" event="go" pos="6,0,0"/></at>
  <always npc="a, c" outside="camp"/>
  <always npc="b" outside="pond"/>
  <happened npc="a, b" complete="go" times="2"/>
  <happened npc="c" fail="go"/>
  <never fault="*"/>
</scenario>
