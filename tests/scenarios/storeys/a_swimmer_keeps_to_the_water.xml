<!-- A deep pool and a shallow one make an L, seen from the side. -->
<scenario duration="40">
  <load path="../sandbox/types.xml"/>
  <npctype name="Fish" parent="Walker" swims="yes"/>
  <npctype name="Minnow" swims="yes">
    <behavior name="roam" initial="1" loop="yes"><locate obj="point" range="5"/><navigate vel="3"/></behavior>
  </npctype>
  <water from="0,-10,0" to="6,0,6"/>
  <water from="6,-2,0" to="20,0,6"/>
  <region id="wet" from="-0.1,-10,-0.1" to="6.1,-10,6.1" height="10.2"/>
  <region id="wet" from="6,-2,-0.1" to="20.1,-2,6.1" height="2.2"/>
  <region id="deep" from="0,-10,0" to="6,-10,6" height="4"/>
  <npc id="fish" type="Fish" pos="3,-9,3"/>
  <npc id="minnow" type="Minnow" pos="3,-4,3" count="3"/>
  <at time="0"><perceive npc="fish" event="go" pos="18,-1,3"/></at>
  <at time="15"><expect npc="fish" near="18,-1,3" within="0.01"/><perceive npc="fish" event="go" pos="18,0,20"/></at>
  <happened npc="fish" fail="go" containing="no path" from="15"/>
  <always npc="fish, minnow" inside="wet"/>
  <eventually npc="minnow" count="1.." inside="deep"/>
  <never fault="*"/>
</scenario>
