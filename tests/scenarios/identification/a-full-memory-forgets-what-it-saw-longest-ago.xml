<!-- It holds 32 things. The 33rd pushes out the oldest, which is then news again. -->
<scenario duration="12">
  <npctype name="t">
    <sight targets="objects" fov="60" memory="1" familiar="1000"/>
    <behavior name="idle" initial="10" loop="yes"><wait duration="100"/></behavior>
    <react event="noticed"/>
    <react event="forgotten"/>
  </npctype>
  <npc id="a" type="t"/>
  <object id="first" type="crate" pos="0,0,-10"/>
  <object id="west" type="crate" pos="-10,0,0" count="16" spread="2"/>
  <object id="south" type="crate" pos="0,0,10" count="15" spread="2"/>
  <at time="2"><place entity="a" heading="90"/></at>
  <at time="4"><place entity="a" heading="180"/></at>
  <happened perceive="noticed" to="6" times="32"/>
  <never perceive="forgotten" to="6"/>
  <at time="6"><object id="last" type="crate" pos="0,0,5"/></at>
  <happened perceive="forgotten" from="6" to="8" times="1"/>
  <happened perceive="forgotten" source="first" from="6" to="8"/>
  <at time="8"><place entity="a" heading="0"/></at>
  <happened perceive="noticed" source="first" from="8"/>
  <never fault="*"/>
</scenario>
