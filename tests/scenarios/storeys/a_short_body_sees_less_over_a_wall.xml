<scenario duration="2">
  <load path="../sandbox/types.xml"/>
  <wall from="1,0,-9" to="1,0,9" height="1"/>
  <npc id="man" type="Witness"/>
  <npc id="rat" type="Witness" height="0.3"/>
  <player id="p" pos="8,0,0"/>
  <happened npc="man" perceive="seen"/>
  <never npc="rat" perceive="seen"/>
  <never fault="*"/>
</scenario>
