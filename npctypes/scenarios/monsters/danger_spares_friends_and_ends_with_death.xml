<!-- A packmate's stray blow is forgiven. One that dies fighting is calm when it is revived. -->
<scenario duration="12">
  <load path="../../monsters"/>
  <npc id="wolf" type="wolf" group="pack" count="2" spread="1"/>
  <npc id="fallen" type="nosalis" pos="100,0,0"/>
  <player id="ann" pos="100,0,-2"/>
  <at time="1"><strike entity="wolf1" by="wolf2"/><strike entity="fallen" by="ann"/></at>
  <at time="3"><kill entity="fallen" by="ann"/><place entity="ann" pos="100,0,20"/></at>
  <at time="8"><revive entity="fallen"/></at>
  <always npc="wolf" running="free" hate=""/>
  <always npc="fallen" running="free" hate="" from="8.1"/>
  <never fault="*"/>
</scenario>
