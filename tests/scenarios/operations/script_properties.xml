<!-- The properties of PlaneShift's scripts can be read under their own names. -->
<scenario duration="1" clock="13:45" date="7-3-9">
  <region id="pen" pos="50,0,0" radius="2"/>
  <group id="clan" home="0,0,0"/>
  <player id="ann" hp="3" max_hp="4" stats="mana=5, max_mana=6"/>

  <npctype name="Reader">
    <behavior name="act" initial="50" completion_decay="-1">
      <percept event="ok" condition="NPCClient:gameYear == 7 and NPCClient:gameMonth == 3"/>
      <percept event="ok" condition="NPCClient:gameHour == 13 and NPCClient:gameMinute == 45"/>
      <percept event="ok" condition="NPC:HP == 8 and NPC:MaxHP == 9 and NPC:Mana == 1 and NPC:MaxMana == 2"/>
      <percept event="ok" condition="NPC:PStamina == 7 and NPC:InsideTribeHome and not NPC:InsideRegion"/>
      <percept event="ok" condition="NPC:Hate == 0 and not NPC:HasTarget"/>
      <locate obj="player"/>
      <hate_list delta="2"/>
      <percept event="ok" condition="NPC:Hate == 2 and NPC:HasTarget"/>
      <percept event="ok" condition="Target:HP == 3 and Target:MaxHP == 4 and Target:Mana == 5 and Target:MaxMana == 6"/>
    </behavior>
    <react event="ok"/>
  </npctype>
  <npc id="reader" type="Reader" region="pen" group="clan" hp="8" max_hp="9" stats="mana=1, max_mana=2, physical_stamina=7"/>

  <happened perceive="ok" times="7"/>
  <never fault="*"/>
</scenario>
