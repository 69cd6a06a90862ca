<scenario duration="25">
  <npc id="mage" type="caster"/>
  <player id="ann" pos="0,0,-18" standing="-1"/>
  <happened hit="ann" to="3"/>
  <always npc="mage" near="0,0,0" to="5"/>
  <at time="5"><walk entity="ann" to="0,0,10" speed="2"/></at>
  <always npc="mage" far="ann" beyond="6" to="20"/>
  <happened hit="ann" from="11" to="19" times="6.."/>
  <at time="21"><place entity="mage" pos="0,0,12"/></at>
  <happened command="cast" containing="frost_nova" from="21" times="1"/>
  <never fault="*"/>
</scenario>
