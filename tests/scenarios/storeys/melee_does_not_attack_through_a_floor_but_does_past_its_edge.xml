<scenario duration="4">
  <load path="../sandbox/types.xml"/>
  <npctype name="Lancer" parent="Brawler">
    <behavior name="fight"><melee seek_range="9" melee_range="3" calm="0"/></behavior>
    <react event="target out of range"/>
  </npctype>
  <floor from="-30,0,-30" to="30,0,30"/>
  <floor from="-8,2.5,-8" to="8,2.5,8"/>
  <npc id="under" type="Lancer" pos="7,0,0"/>
  <npc id="beside" type="Lancer" pos="9.2,0,0"/>
  <player id="p" pos="7.9,2.5,0"/>
  <at time="0"><strike entity="under, beside" by="p"/></at>
  <never npc="under" command="attack"/>
  <happened npc="under" perceive="target out of range"/>
  <happened npc="beside" hit="p"/>
  <never fault="*"/>
</scenario>
