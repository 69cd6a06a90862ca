<!-- A wall hides the player from `hidden`, which flees all the same. The other herd grazes on. -->
<scenario duration="9">
  <load path="../../herds"/>
  <wall from="2,0,-12" to="2,0,-1"/>
  <player id="ann" pos="0,0,-10"/>
  <npc id="lookout" type="herd_deer" group="herd"/>
  <npc id="hidden" type="herd_deer" group="herd" pos="5,0,0"/>
  <npc id="stranger" type="herd_deer" group="other" pos="8,0,-5"/>
  <in_order npc="hidden">
    <happened start="wary"/>
    <happened start="alarmed"/>
    <happened start="fleeing" from="4" to="4.4"/>
  </in_order>
  <never npc="hidden" perceive="seen" to="4"/>
  <always npc="stranger" running="graze" meters="suspicion=0"/>
  <at time="9"><expect npc="lookout, hidden" far="ann" beyond="30"/></at>
  <never fault="*"/>
</scenario>
