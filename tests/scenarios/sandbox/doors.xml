<!-- A path stops at a shut door. It is opened, pushed or broken; a locked one is planned around. -->
<scenario duration="14">
  <load path="types.xml"/>
  <npctype name="Opener" parent="Walker">
    <step label="door" routine="pass"/>
    <routine name="pass"><open_door door="Step"/></routine>
  </npctype>
  <npctype name="Pusher" parent="Opener"><routine name="pass"><push_door door="Step"/></routine></npctype>
  <npctype name="Breaker" parent="Opener"><routine name="pass"><break_door door="Step"/></routine></npctype>
  <answer operation="break_door" after="2"/>
  <wall from="4,0,-4" to="4,0,-1"/><door id="a" from="4,0,-1" to="4,0,1" state="locked"/>
  <wall from="4,0,1" to="4,0,19"/><door id="b" from="4,0,19" to="4,0,21"/>
  <wall from="4,0,21" to="4,0,39"/><door id="c" from="4,0,39" to="4,0,41" state="open"/>
  <wall from="4,0,41" to="4,0,59"/><door id="d" from="4,0,59" to="4,0,61" state="locked"/>
  <wall from="4,0,61" to="4,0,80"/>
  <npc id="baulked" type="Opener"/>
  <npc id="opener" type="Opener" pos="0,0,20"/>
  <npc id="pusher" type="Pusher" pos="0,0,40"/>
  <npc id="breaker" type="Breaker" pos="0,0,60"/>
  <at time="0">
    <perceive npc="baulked" event="go" pos="8,0,0"/>
    <perceive npc="opener" event="go" pos="8,0,20"/>
    <perceive npc="pusher" event="go" pos="8,0,40"/>
    <perceive npc="breaker" event="go" pos="8,0,60"/>
  </at>
  <at time="1"><set_door door="c" state="closed"/></at>
  <at time="2.5">
    <expect npc="opener" near="3.5,0,20" within="0.01"/>
    <expect entity="b" state="closed"/>
    <expect entity="c" state="open"/>
  </at>
  <at time="3.5"><expect entity="b" state="open"/><expect entity="d" state="locked"/></at>
  <at time="14">
    <expect entity="a" state="locked"/>
    <expect entity="d" state="broken"/>
    <expect npc="baulked" near="8,0,0"/>
  </at>
  <eventually npc="baulked" near="4,0,-4.4" within="0.2"/>
  <happened complete="go" times="4"/>
  <happened npc="pusher" command="push_door" times="1"/>
  <never fault="*"/>
</scenario>
