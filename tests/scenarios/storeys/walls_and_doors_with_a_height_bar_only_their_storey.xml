<scenario duration="12">
  <load path="../sandbox/types.xml"/>
  <npctype name="Opener" parent="Walker">
    <step label="door" routine="pass"/>
    <routine name="pass"><open_door door="Step"/></routine>
  </npctype>
  <floor from="-10,0,-5" to="10,0,5"/>
  <floor from="-10,3,-5" to="10,3,5"/>
  <floor from="-10,6,-5" to="10,6,5"/>
  <wall from="0,0,-5" to="0,0,5" height="3"/>
  <wall from="2,3,-5" to="2,3,3" height="3"/><door id="door" from="2,3,3" to="2,3,5" height="3"/>
  <npc id="low" type="Opener" pos="-4,0,0"/>
  <npc id="middle" type="Opener" pos="-4,3,0"/>
  <npc id="high" type="Opener" pos="-4,6,4"/>
  <at time="0">
    <perceive npc="low" event="go" pos="4,0,0"/>
    <perceive npc="middle" event="go" pos="4,3,0"/>
    <perceive npc="high" event="go" pos="4,6,4"/>
  </at>
  <happened npc="low" fail="go" containing="no path"/>
  <happened npc="high" complete="go" from="4" to="4"/>
  <never npc="high" command="open_door"/>
  <at time="12"><expect npc="middle" near="4,3,0" within="0.01"/><expect entity="door" state="open"/></at>
  <never fault="*"/>
</scenario>
