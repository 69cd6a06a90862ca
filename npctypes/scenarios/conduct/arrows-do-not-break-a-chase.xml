<scenario duration="8">
  <npc id="troll" type="Wanderer"/><npc id="guard" type="guard"/><npc id="pet" type="pet"/>
  <player id="ann" pos="0,0,18"/>
  <at time="1" every="0.4"><strike entity="troll, guard, pet" by="ann" damage="40"/></at>
  <happened npc="troll" start="chase" times="1"/>
  <happened npc="guard" start="close_in" times="1"/>
  <happened npc="pet" start="close_in" times="1"/>
  <happened npc="troll" hit="ann"/>
  <never fault="*"/>
</scenario>
