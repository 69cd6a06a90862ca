<scenario duration="8">
  <load path="../../horror"/>
  <npc id="angel" type="weeping_angel"/>
  <player id="ann" pos="0,0,-1" heading="0"/>
  <player id="bob" pos="0,0,25" heading="0"/>
  <always from="0.1" to="3" npc="angel" running="freeze"/>
  <never hit="ann" to="3"/>
  <at time="3" every="0.6"><set entity="bob" gaze="180"/></at>
  <at time="3.3" every="0.6"><set entity="bob" gaze="ahead"/></at>
  <happened hit="ann" times="3"/>
  <never fault="*"/>
</scenario>
