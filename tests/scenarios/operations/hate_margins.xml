<!-- With margins, a rival takes over only above 110% of the enemy's hate in reach, or 130% out of it. -->
<scenario duration="8">
  <player id="tank" pos="1,0,0"/>
  <player id="rogue" pos="-1,0,0"/>
  <player id="archer" pos="9,0,0"/>

  <npctype name="Fickle">
    <behavior name="act" initial="50" completion_decay="-1"><melee seek_range="20" calm="0"/></behavior>
  </npctype>
  <npc id="fickle" type="Fickle"/>

  <npctype name="Steady" parent="Fickle">
    <hate switch_near="1.1" switch_far="1.3"/>
    <react event="target out of range"/>
  </npctype>
  <npc id="steady" type="Steady"/>

  <at time="0.5"><write npc="fickle, steady" hate="tank=100"/></at>
  <at time="1"><write npc="fickle, steady" hate="rogue=110"/></at>
  <at time="2"><write npc="steady" hate="rogue=111"/></at>
  <at time="3"><write npc="steady" hate="rogue=200, archer=260"/></at>
  <at time="4"><write npc="steady" hate="archer=261"/></at>
  <happened npc="fickle" command="attack" containing="rogue" from="1" to="1.2"/>
  <never npc="steady" command="attack" containing="rogue" to="1.99"/>
  <happened npc="steady" command="attack" containing="rogue" from="2" to="2.2"/>
  <never perceive="target out of range" to="3.99"/>
  <happened perceive="target out of range" from="4" to="4.2"/>
  <never fault="*"/>
</scenario>
