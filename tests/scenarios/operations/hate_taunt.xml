<!-- A taunt, as an event or an operation, raises the taunter to the highest hate and makes them the enemy. -->
<scenario duration="4">
  <player id="rogue" pos="1,0,0"/>
  <player id="tank" pos="-1,0,0"/>

  <npctype name="Deaf">
    <behavior name="act" initial="50" completion_decay="-1"><melee calm="0"/></behavior>
  </npctype>
  <npc id="deaf" type="Deaf"/>

  <npctype name="Proud" parent="Deaf">
    <hate switch_near="1.1"/>
    <react event="taunt"/>
  </npctype>
  <npc id="proud" type="Proud"/>

  <npctype name="Scripted" parent="Deaf">
    <react event="jeer"><hate_list taunt="yes" perception="yes"/></react>
  </npctype>
  <npc id="scripted" type="Scripted"/>

  <at time="0.5"><write npc="deaf, proud, scripted" hate="rogue=80, tank=5"/></at>
  <at time="2">
    <perceive npc="deaf, proud" event="taunt" source="tank"/>
    <perceive npc="scripted" event="jeer" source="tank"/>
    <expect npc="proud, scripted" hate="rogue=80, tank=80"/>
    <expect npc="deaf" hate="rogue=80, tank=5"/>
  </at>
  <happened npc="proud, scripted" command="attack" containing="tank" from="2" to="2.2" times="2"/>
  <never npc="deaf" command="attack" containing="tank"/>
  <never fault="*"/>
</scenario>
