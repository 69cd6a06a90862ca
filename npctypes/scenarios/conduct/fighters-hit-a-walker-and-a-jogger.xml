<!-- Each is struck once by someone who walks off, and who later breaks into a jog. -->
<scenario duration="16">
  <npc id="guard" type="guard" pos="0,0,0" vars="leash=60"/><player id="guard_foe" pos="0,0,-3"/>
  <at time="1"><strike entity="guard" by="guard_foe"/><walk entity="guard_foe" to="0,0,-99" speed="1"/></at>
  <at time="8"><walk entity="guard_foe" to="0,0,-99" speed="3.5"/></at>
  <happened npc="guard" hit="guard_foe" to="8" times="5.."/><happened npc="guard" hit="guard_foe" from="9" times="4.."/>
  <happened npc="guard" start="*" times="..8"/>

  <npc id="pet" type="pet" pos="200,0,0"/><player id="pet_foe" pos="200,0,-3"/>
  <at time="1"><strike entity="pet" by="pet_foe"/><walk entity="pet_foe" to="200,0,-99" speed="1"/></at>
  <at time="8"><walk entity="pet_foe" to="200,0,-99" speed="3.5"/></at>
  <happened npc="pet" hit="pet_foe" to="8" times="5.."/><happened npc="pet" hit="pet_foe" from="9" times="4.."/>
  <happened npc="pet" start="*" times="..8"/>

  <npc id="troll" type="Wanderer" pos="400,0,0"/><player id="troll_foe" pos="400,0,-3"/>
  <at time="1"><strike entity="troll" by="troll_foe"/><walk entity="troll_foe" to="400,0,-99" speed="1"/></at>
  <at time="8"><walk entity="troll_foe" to="400,0,-99" speed="3.5"/></at>
  <happened npc="troll" hit="troll_foe" to="8" times="5.."/><happened npc="troll" hit="troll_foe" from="9" times="4.."/>
  <happened npc="troll" start="*" times="..8"/>

  <npc id="fighter" type="fighter" pos="600,0,0"/><player id="fighter_foe" pos="600,0,-3"/>
  <at time="1"><strike entity="fighter" by="fighter_foe"/><walk entity="fighter_foe" to="600,0,-99" speed="1"/></at>
  <at time="8"><walk entity="fighter_foe" to="600,0,-99" speed="3.5"/></at>
  <happened npc="fighter" hit="fighter_foe" to="8" times="5.."/><happened npc="fighter" hit="fighter_foe" from="9" times="4.."/>
  <happened npc="fighter" start="*" times="..8"/>
  <never fault="*"/>
</scenario>
