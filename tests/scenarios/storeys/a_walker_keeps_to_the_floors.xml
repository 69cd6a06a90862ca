<!-- Two floors make an L. A step of 0.4 m is taken, and one of 0.8 m is not. One placed in the air drops. -->
<scenario duration="20">
  <load path="../sandbox/types.xml"/>
  <floor from="0,0,0" to="10,0,2"/>
  <floor from="8,0,0" to="10,0,10"/>
  <floor from="8,0.4,10" to="10,0.4,12"/>
  <floor from="8,1.2,12" to="10,1.2,14"/>
  <region id="void" from="0,0,2.1" to="7.9,0,14"/>
  <npc id="n" type="Walker" pos="1,3,1"/>
  <at time="0"><expect npc="n" near="1,0,1" within="0"/><perceive npc="n" event="go" pos="9,0,11"/></at>
  <at time="10"><expect npc="n" near="9,0.4,11" within="0.01"/><perceive npc="n" event="go" pos="9,1.2,13"/></at>
  <at time="12"><perceive npc="n" event="go" pos="4,0,8"/></at>
  <happened npc="n" fail="go" containing="no path" times="2"/>
  <at time="15"><place entity="n" pos="2,7,1"/><expect npc="n" near="2,0,1" within="0"/></at>
  <always npc="n" outside="void"/>
  <never fault="*"/>
</scenario>
