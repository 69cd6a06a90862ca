<!-- One check takes in the nearest 16 things, and players are counted apart from the rest. -->
<scenario duration="3">
  <npctype name="t">
    <sight targets="players, objects" identify="1"/>
    <behavior name="idle" initial="10" loop="yes"><wait duration="100"/></behavior>
    <react event="identified"/>
  </npctype>
  <npc id="a" type="t"/>
  <object id="crate" type="crate" pos="0,0,-8" count="80" spread="2"/>
  <player id="ann" pos="0,0,-15"/>
  <happened perceive="identified" type="crate" times="16"/>
  <happened perceive="identified" source="ann" from="1" to="1.25"/>
  <never fault="*"/>
</scenario>
