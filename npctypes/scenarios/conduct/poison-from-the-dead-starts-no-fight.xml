<scenario duration="4">
  <npc id="guard" type="guard"/><npc id="pet" type="pet"/><npc id="nosalis" type="nosalis"/>
  <player id="ann" pos="0,0,15"/>
  <at time="0"><kill entity="ann"/></at>
  <at time="1" every="0.5"><strike entity="guard, pet, nosalis" by="ann"/></at>
  <never start="fight, danger"/>
  <never fault="*"/>
</scenario>
