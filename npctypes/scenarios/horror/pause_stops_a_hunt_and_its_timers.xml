<scenario duration="16">
  <load path="../../horror"/>
  <npc id="stalker" type="stalker"/>
  <player id="ann" pos="0,0,-18"/>
  <at time="2.5"><pause npc="stalker"/></at>
  <always from="2.6" to="12" npc="stalker" speed="0" running="hunt" meters="awareness=1"/>
  <at time="12"><unpause npc="stalker"/></at>
  <happened hit="ann" from="12"/>
  <never fault="*"/>
</scenario>
