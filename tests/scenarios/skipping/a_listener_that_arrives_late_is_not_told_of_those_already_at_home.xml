<scenario duration="3">
  <npctype name="Porter"><react event="tribe_home:actor_entered" condition="not same(perception, self)"/></npctype>
  <group id="inn" home="0,0,0" radius="10"/>
  <player id="ann"/>
  <player id="bob" pos="50,0,0"/>

  <at time="1"><npc id="pat" type="Porter" group="inn"/></at>
  <at time="2"><place entity="bob" pos="1,0,0"/></at>
  <never perceive="tribe_home:actor_entered" source="ann"/>
  <happened perceive="tribe_home:actor_entered" source="bob"/>
</scenario>
