<!-- A corpse that a packmate has seen is no track. One of the leader's group is. -->
<scenario duration="6">
  <load path="../../monsters"/>
  <npctype name="Quick" parent="dog">
    <var name="corpse_delay" value="2"/>
    <var name="corpse_expiry" value="0"/>
  </npctype>
  <npc id="dog" type="Quick" group="pack"/>
  <npc id="mate" type="Quick" pos="0,0,25" group="pack"/>
  <npc id="victim" type="Quick" pos="0,0,8" group="pack"/>
  <character id="handler" pos="100,0,-3" group="squad"/>
  <character id="soldier" pos="100,0,8" group="squad"/>
  <npc id="guard_dog" type="Quick" pos="100,0,0" leader="handler"/>
  <at time="1"><kill entity="victim, soldier"/></at>
  <happened npc="mate" perceive="identified" source="victim" to="2"/>
  <never npc="dog, mate" perceive="smelled"/>
  <happened npc="guard_dog" perceive="smelled" type="corpse" source="soldier"/>
  <happened npc="guard_dog" call="searching_for_source"/>
  <never fault="*"/>
</scenario>
