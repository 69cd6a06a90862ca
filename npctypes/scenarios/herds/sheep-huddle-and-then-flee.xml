<scenario duration="16">
  <load path="../../herds"/>
  <npc id="ram" type="herd_sheep" group="flock"/>
  <npc id="ewe" type="herd_sheep" group="flock" pos="6,0,2"/>
  <!-- A deer would see this player and hear that noise. -->
  <player id="ann" pos="0,0,-20"/>
  <at time="1"><noise pos="0,0,-3"/></at>
  <always npc="ram, ewe" meters="suspicion=0" to="3"/>
  <at time="3"><place entity="ann" pos="0,0,-12"/></at>
  <eventually npc="ewe" running="alarmed" near="ram" within="2.5"/>
  <at time="16"><expect npc="ram, ewe" running="fleeing" far="ann" beyond="20"/></at>
  <never fault="*"/>
</scenario>
