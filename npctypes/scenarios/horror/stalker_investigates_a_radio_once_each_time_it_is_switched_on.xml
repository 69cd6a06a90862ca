<scenario duration="32">
  <load path="../../horror"/>
  <npc id="stalker" type="stalker"/>
  <object id="radio" type="radio" pos="6,0,0"/>
  <at time="0"><sound entity="radio" kind="music"/></at>
  <at time="25"><expect npc="stalker" running="patrol"/><sound entity="radio" volume="0"/></at>
  <at time="28"><sound entity="radio" kind="music"/></at>
  <happened start="investigate" to="28" times="1"/>
  <happened start="investigate" from="28" times="1"/>
  <never fault="*"/>
</scenario>
