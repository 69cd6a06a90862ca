<!-- A monster with no path to its enemy threatens her. -->
<scenario duration="5">
  <load path="../../monsters"/>
  <unwalkable pos="0,0,-10" radius="6"/>
  <npc id="m" type="nosalis"/>
  <player id="ann" pos="0,0,-10"/>
  <at time="0.1"><strike entity="m" by="ann"/></at>
  <always npc="m" running="danger" from="0.2"/>
  <happened animate="threaten" times="3..5"/>
  <never command="attack"/>
  <never fault="*"/>
</scenario>
