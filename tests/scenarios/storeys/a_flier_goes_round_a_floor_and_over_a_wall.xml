<scenario duration="12">
  <load path="../sandbox/types.xml"/>
  <npctype name="Flier" parent="Walker" flies="yes"/>
  <floor from="-50,0,-50" to="50,0,50"/>
  <floor from="-5,4,-5" to="5,4,5"/>
  <wall from="20,0,-50" to="20,0,50" height="4"/>
  <region id="slab" from="-5,3.9,-5" to="5,3.9,5" height="0.1"/>
  <npc id="riser" type="Flier" pos="0,1,0"/>
  <npc id="hopper" type="Flier" pos="15,1,0"/>
  <at time="0"><perceive npc="riser" event="go" pos="1,7,0"/><perceive npc="hopper" event="go" pos="25,1,0"/></at>
  <always npc="riser" outside="slab"/>
  <always npc="riser, hopper" speed="..2"/>
  <eventually npc="hopper" near="20,4.4,0" within="0.5"/>
  <at time="12"><expect npc="riser" near="1,7,0" within="0.01"/><expect npc="hopper" near="25,1,0" within="0.01"/></at>
  <never fault="*"/>
</scenario>
