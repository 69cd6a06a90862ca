<!-- A guard keeps its enemy until a rival is clearly worse, and a taunt turns it at once. -->
<scenario duration="10">
  <load path="../../basics"/>
  <npc id="guard" type="guard"/>
  <player id="tank" pos="1,0,0"/>
  <player id="rogue" pos="-1,0,0"/>

  <at time="1"><strike entity="guard" by="tank" damage="90"/></at>
  <at time="2"><strike entity="guard" by="rogue" damage="95"/></at>
  <at time="4"><strike entity="guard" by="rogue" damage="20" attack="no"/></at>
  <at time="7"><perceive npc="guard" event="taunt" source="tank"/></at>

  <never hit="rogue" to="4"/>
  <happened hit="rogue" from="4" to="7"/>
  <never hit="rogue" from="7.3"/>
  <happened hit="tank" from="7"/>
  <never fault="*"/>
</scenario>
