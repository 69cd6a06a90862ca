<!-- Crossing the edge of a group's home tells the NPC that crossed, and all members of that group. -->
<scenario duration="20" step="0.25">
  <group id="clan" home="0,0,0" radius="5"/>
  <npctype name="Resident">
    <react event="tribe_home:entering"/>
    <react event="tribe_home:living"/>
    <react event="tribe_home:actor_entered"/>
    <react event="tribe_home:actor_left"/>
  </npctype>
  <npc id="member" type="Resident" group="clan" pos="90,0,0"/>
  <player id="ann" pos="0,0,30"/>

  <npctype name="Visitor" parent="Resident" vel="2">
    <behavior name="act" initial="50" completion_decay="-1"><moveto x="9"/></behavior>
  </npctype>
  <npc id="visitor" type="Visitor" pos="-9,0,0"/>

  <at time="12"><place entity="ann" pos="0,0,1"/></at>
  <at time="14"><place entity="ann" pos="0,0,30"/></at>
  <happened npc="visitor" perceive="tribe_home:entering" from="2" to="2.5"/>
  <happened npc="visitor" perceive="tribe_home:living" from="7" to="7.5"/>
  <happened npc="visitor" perceive="*" times="2"/>
  <in_order npc="member">
    <happened perceive="tribe_home:actor_entered" from="2" to="2.5"/>
    <happened perceive="tribe_home:actor_left" from="7" to="7.5"/>
    <happened perceive="tribe_home:actor_entered" source="ann"/>
    <happened perceive="tribe_home:actor_left" source="ann"/>
  </in_order>
  <happened npc="member" perceive="*" times="4"/>
  <never fault="*"/>
</scenario>
