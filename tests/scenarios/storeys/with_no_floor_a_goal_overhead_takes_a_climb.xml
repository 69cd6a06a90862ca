<!-- With no floor nothing holds a body down, but it still has to get there. -->
<scenario duration="6">
  <load path="../sandbox/types.xml"/>
  <npc id="n" type="Walker"/>
  <at time="0"><perceive npc="n" event="go" pos="0,10,0"/></at>
  <happened npc="n" complete="go" from="4.9" to="5.1"/>
  <never fault="*"/>
</scenario>
