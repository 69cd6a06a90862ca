<!-- It walks a corridor with two doors across it and one in its wall. The last door is locked. -->
<scenario duration="8">
  <load path="../../horror"/>
  <npctype name="Barger" parent="door_pusher">
    <behavior name="go" initial="10" completion_decay="-1"><moveto x="30" vel="6"/></behavior>
  </npctype>
  <bounds from="-2,0,-2" to="32,0,2"/>
  <door id="first" from="5,0,-3" to="5,0,3"/>
  <door id="side" from="7,0,1.9" to="9,0,1.9"/>
  <door id="second" from="12,0,-3" to="12,0,3"/>
  <door id="last" from="20,0,-3" to="20,0,3" state="locked"/>
  <npc id="barger" type="Barger"/>
  <always npc="barger" to="3" speed="6"/>
  <at time="1.8"><expect npc="barger" known="NearDoor=second"/></at>
  <at time="8">
    <expect entity="first, second" state="open"/>
    <expect entity="side" state="closed"/>
    <expect entity="last" state="locked"/>
  </at>
  <happened fail="go"/>
  <never fault="*"/>
</scenario>
