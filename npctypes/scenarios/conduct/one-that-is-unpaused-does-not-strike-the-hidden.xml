<scenario duration="6">
  <hiding_spot id="locker" pos="0,0,-1"/>
  <npc id="guard" type="guard"/><npc id="troll" type="Wanderer"/><npc id="caster" type="caster"/>
  <player id="ann" pos="0,0,-1"/>
  <at time="0"><strike entity="guard, troll, caster" by="ann"/></at>
  <at time="1.25"><pause npc="guard, troll, caster"/></at>
  <at time="2"><hide entity="ann" in="locker"/></at>
  <at time="4"><unpause npc="guard, troll, caster"/></at>
  <happened hit="ann" to="2" times="3"/>
  <never command="attack" from="2"/>
  <never hit="ann" from="2"/>
  <never fault="*"/>
</scenario>
