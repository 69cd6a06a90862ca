<!-- The handler's comrade has seen the corpse, so it is no track for the dog. The other dog's people have not. -->
<scenario duration="8">
  <load path="../../monsters"/>
  <npctype name="Blind" parent="dog">
    <var name="own_senses" value="0"/>
    <var name="corpse_delay" value="3"/>
  </npctype>
  <character id="handler" pos="0,0,-3" group="men"/>
  <npc id="comrade" type="cannibal" pos="0,0,20" group="men"/>
  <character id="victim" pos="0,0,8" group="men"/>
  <npc id="dog" type="Blind" leader="handler"/>
  <character id="other_handler" pos="100,0,-3" group="others"/>
  <character id="other_victim" pos="100,0,8" group="others"/>
  <npc id="other_dog" type="Blind" pos="100,0,0" leader="other_handler"/>
  <at time="1"><kill entity="victim, other_victim"/></at>
  <never npc="dog" start="smell"/>
  <happened npc="other_dog" start="smell"/>
  <never fault="*"/>
</scenario>
