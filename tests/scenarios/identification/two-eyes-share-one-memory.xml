<!-- Passing from one eye to the other neither starts the identifying again nor loses the thing. -->
<scenario duration="8">
  <npctype name="t">
    <sight name="left" fov="100" offset="45" neck="0" identify="2"/>
    <sight name="right" fov="100" offset="-45" neck="0" identify="2"/>
    <behavior name="idle" initial="10" loop="yes"><wait duration="100"/></behavior>
    <react event="noticed"/>
    <react event="identified"/>
    <react event="lost"/>
  </npctype>
  <npc id="a" type="t"/>
  <player id="ann" pos="-5,0,-5"/>
  <at time="1"><place entity="ann" pos="5,0,-5"/></at>
  <at time="3"><place entity="ann" pos="-5,0,-5"/></at>
  <at time="4"><place entity="ann" pos="5,0,-5"/></at>
  <at time="6"><place entity="ann" pos="0,0,5"/></at>
  <happened perceive="noticed" times="1"/>
  <happened perceive="identified" from="2" to="2.25"/>
  <happened perceive="lost" times="1"/>
  <happened perceive="lost" from="6" to="6.25"/>
  <never fault="*"/>
</scenario>
