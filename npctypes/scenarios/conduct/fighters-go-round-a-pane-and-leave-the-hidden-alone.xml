<!-- The enemy is within reach as the crow flies, but behind glass, and later in a locker. -->
<scenario duration="24">
  <wall from="-2,0,0" to="2,0,0" glass="yes"/>
  <hiding_spot id="locker" pos="0,0,1"/>
  <npc id="guard" type="guard" pos="0,0,-0.3"/>
  <npc id="pet" type="pet" pos="0,0,-0.3"/>
  <npc id="troll" type="Wanderer" pos="0,0,-0.3"/>
  <npc id="fighter" type="fighter" pos="0,0,-0.3"/>
  <player id="ann" pos="0,0,0.4"/>

  <at time="1"><strike entity="guard, pet, troll, fighter" by="ann"/></at>
  <at time="10"><hide entity="ann" in="locker"/></at>
  <at time="24"><expect npc="guard, pet, troll, fighter" running="keep_watch, rest, walk, turn, stand"/></at>

  <happened npc="guard" hit="ann" to="5"/>
  <happened npc="pet" hit="ann" to="5"/>
  <happened npc="troll" hit="ann" to="5"/>
  <happened npc="fighter" hit="ann" to="5"/>
  <never hit="ann" from="10.2"/>
  <never fault="*"/>
</scenario>
