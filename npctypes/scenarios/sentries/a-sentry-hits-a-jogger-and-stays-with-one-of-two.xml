<!-- Ann jogs off. Bob and Cy stand on either side of the other, and hit it in quick turns. -->
<scenario duration="10">
  <load path="../../sentries"/>
  <npc id="west" type="sentry"/>
  <npc id="east" type="sentry" pos="100,0,0"/>
  <player id="ann" pos="0,0,-4" standing="-1"/>
  <player id="bob" pos="99.3,0,-1.5"/>
  <player id="cy" pos="100.7,0,-1.5"/>
  <at time="1"><walk entity="ann" to="0,0,-100" speed="3.2"/></at>
  <at time="1" every="0.6"><strike entity="east" by="bob"/></at>
  <at time="1.3" every="0.6"><strike entity="east" by="cy" damage="11"/></at>
  <happened npc="west" hit="ann" times="3.."/>
  <happened npc="east" hit="*" times="7.."/>
  <never fault="*"/>
</scenario>
