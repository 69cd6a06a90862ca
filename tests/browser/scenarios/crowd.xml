<!-- Fifty busy NPCs for ten minutes, among walls, with three players who never stop stirring them up. -->
<scenario duration="600" seed="1">
  <bounds from="-60,0,-60" to="60,0,60"/>
  <wall from="-40,0,-10" via="-40,0,-40; -10,0,-40" to="-10,0,-25"/>
  <wall from="-30,0,-10" via="-10,0,-10" to="-10,0,-20"/>
  <wall from="10,0,-40" via="40,0,-40; 40,0,-10" to="25,0,-10"/>
  <wall from="10,0,-30" via="10,0,-10" to="20,0,-10"/>
  <wall from="-5,0,5" via="5,0,5; 5,0,15" to="-5,0,15"/>
  <wall from="20,0,20" via="40,0,20" to="40,0,40"/>
  <location type="water" pos="-20,0,30" radius="3"/>
  <location type="food" pos="-40,0,40" radius="5"/>
  <location type="shelter" pos="-40,0,15" radius="4"/>
  <location type="interest" pos="-25,0,-25"/>
  <location type="interest" pos="25,0,-25"/>
  <waypoint id="west" pos="-25,0,-5"/>
  <waypoint id="east" pos="25,0,-5"/>

  <npc id="deer" type="herd_deer" group="herd" count="20" spread="10" pos="-30,0,30"/>
  <npc id="stalker" type="stalker" group="house" count="10" spread="12" pos="-25,0,-25"/>
  <npc id="nosalis" type="nosalis" group="pack" count="10" spread="10" pos="25,0,-25"/>
  <npc id="sentry" type="sentry" count="5" spread="10" pos="30,0,30"/>
  <npc id="troll" type="Wanderer" count="5" spread="10" pos="0,0,40"/>
  <player id="ann" pos="0,0,0"/>
  <player id="bob" pos="-10,0,20"/>
  <player id="cat" pos="15,0,10"/>

  <at time="0"><roam entity="ann, bob, cat" radius="45" speed="3"/></at>
  <at time="5" every="20"><noise source="ann" loudness="3" kind="shot"/></at>
</scenario>
