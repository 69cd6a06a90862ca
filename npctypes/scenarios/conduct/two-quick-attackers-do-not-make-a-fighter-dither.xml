<!-- Each blow makes its striker the most hated by far, and they come faster than a wind-up. -->
<scenario duration="8">
  <npc id="guard" type="guard" pos="0,0,0"/><player id="guard_a" pos="0,0,1"/><player id="guard_b" pos="0,0,-1"/>
  <happened npc="guard" hit="*" times="5.."/>

  <npc id="pet" type="pet" pos="200,0,0"/><player id="pet_a" pos="200,0,1"/><player id="pet_b" pos="200,0,-1"/>
  <happened npc="pet" hit="*" times="5.."/>

  <npc id="troll" type="Wanderer" pos="400,0,0"/><player id="troll_a" pos="400,0,1"/><player id="troll_b" pos="400,0,-1"/>
  <happened npc="troll" hit="*" times="5.."/>

  <npc id="fighter" type="fighter" pos="600,0,0"/><player id="fighter_a" pos="600,0,1"/><player id="fighter_b" pos="600,0,-1"/>
  <happened npc="fighter" hit="*" times="5.."/>

  <at time="0.1" every="0.8">
    <write npc="guard" hate="guard_b=1"/><strike entity="guard" by="guard_a" damage="50"/>
    <write npc="pet" hate="pet_b=1"/><strike entity="pet" by="pet_a" damage="50"/>
    <write npc="troll" hate="troll_b=1"/><strike entity="troll" by="troll_a" damage="50"/>
    <write npc="fighter" hate="fighter_b=1"/><strike entity="fighter" by="fighter_a" damage="50"/>
  </at>
  <at time="0.5" every="0.8">
    <write npc="guard" hate="guard_a=1"/><strike entity="guard" by="guard_b" damage="50"/>
    <write npc="pet" hate="pet_a=1"/><strike entity="pet" by="pet_b" damage="50"/>
    <write npc="troll" hate="troll_a=1"/><strike entity="troll" by="troll_b" damage="50"/>
    <write npc="fighter" hate="fighter_a=1"/><strike entity="fighter" by="fighter_b" damage="50"/>
  </at>
  <never fault="*"/>
</scenario>
