<!-- Three are walled in, the pet is shot from beyond its range, and the guard from beyond its leash. -->
<scenario duration="30" step="0.1">
  <wall from="-3,0,-3" via="3,0,-3; 3,0,3; -3,0,3" to="-3,0,-3"/>
  <npc id="stalker" type="stalker"/><npc id="angel" type="weeping_angel"/><npc id="sentry" type="sentry"/>
  <player id="ann" pos="0,0,-8"/>
  <npc id="pet" type="pet" pos="0,0,50"/>
  <npc id="guard" type="guard" pos="0,0,-36"/>
  <at time="1" every="0.5"><strike entity="stalker, angel, sentry, pet, guard" by="ann"/></at>
  <happened npc="stalker" start="*" times="..4"/>
  <happened npc="angel" start="*" times="..4"/>
  <happened npc="sentry" start="*" times="..8"/>
  <happened npc="pet" start="*" times="..4"/>
  <happened npc="guard" start="go_back" times="1"/>
  <never fault="*"/>
</scenario>
