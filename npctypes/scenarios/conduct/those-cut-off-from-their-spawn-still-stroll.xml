<scenario duration="60" step="0.2">
  <wall from="48,0,-2" via="52,0,-2; 52,0,2; 48,0,2" to="48,0,-2"/>
  <npc id="rabbit" type="rabbit"/><npc id="baker" type="townsman"/><npc id="stalker" type="stalker"/>
  <at time="0"><place entity="rabbit, baker, stalker" pos="50,0,0"/></at>
  <eventually npc="rabbit" speed="0.5.." from="20"/>
  <eventually npc="baker" speed="0.5.." from="20"/>
  <eventually npc="stalker" speed="0.5.." from="20"/>
  <never fault="*"/>
</scenario>
