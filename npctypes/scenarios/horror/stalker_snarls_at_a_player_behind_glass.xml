<scenario duration="6">
  <load path="../../horror"/>
  <wall from="-2,0,-4" via="2,0,-4; 2,0,-8; -2,0,-8" to="-2,0,-4" glass="yes"/>
  <npc id="stalker" type="stalker"/>
  <player id="ann" pos="0,0,-6" hp="100"/>
  <always from="1.5" npc="stalker" running="hunt"/>
  <happened animate="snarl" times="3..6"/>
  <never hit="ann"/>
  <never fault="*"/>
</scenario>
