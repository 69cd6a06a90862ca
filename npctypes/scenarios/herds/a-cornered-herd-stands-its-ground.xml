<!-- They run to the edge of the map, and along it while they can. -->
<scenario duration="60" step="0.1">
  <load path="../../herds"/>
  <bounds from="-4,0,-4" to="4,0,4"/>
  <npc id="deer" type="herd_deer" group="herd" count="3" spread="2"/>
  <player id="ann" pos="0,0,-8"/>
  <at time="1" every="1"><noise source="ann"/></at>
  <always npc="deer" running="fleeing" from="5"/>
  <happened animate="stamp" from="10"/>
  <never fail="*"/>
  <never fault="*"/>
</scenario>
