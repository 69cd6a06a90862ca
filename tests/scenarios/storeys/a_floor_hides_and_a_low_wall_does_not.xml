<scenario duration="4">
  <load path="../sandbox/types.xml"/>
  <floor from="-20,0,-20" to="20,0,20"/>
  <floor from="-5,2.8,-5" to="5,2.8,5"/>
  <wall from="-8,0,-3" to="-8,0,3" height="1"/>
  <wall from="8,0,-3" to="8,0,3" height="2"/>
  <npc id="n" type="Witness"/>
  <player id="p" pos="1,2.8,0"/>
  <at time="1"><place entity="p" pos="9,0,0"/></at>
  <never npc="n" perceive="seen" to="2"/>
  <at time="2"><place entity="p" pos="-9,0,0"/></at>
  <happened npc="n" perceive="seen" from="2" to="2.9"/>
  <!-- From outside, one at the edge of the upper floor is in view. -->
  <at time="3"><place entity="p" pos="0,2.8,4.5"/><place entity="n" pos="0,0,15"/></at>
  <happened npc="n" perceive="seen" from="3.1"/>
  <never fault="*"/>
</scenario>
