<scenario duration="6">
  <load path="../../horror"/>
  <npctype name="Barger" parent="stalker, door_pusher"/>
  <bounds from="-4,0,-8" to="12,0,8"/>
  <wall from="4,0,-9" to="4,0,-1"/>
  <wall from="4,0,1" to="4,0,5"/>
  <wall from="4,0,7" to="4,0,9"/>
  <door id="front" from="4,0,-1" to="4,0,1"/>
  <npc id="barger" type="Barger"/>
  <at time="0"><noise pos="8,0,0" loudness="2"/></at>
  <at time="4.8"><expect entity="front" state="open"/><expect npc="barger" near="8,0,0" within="1.1"/></at>
  <happened command="push_door" times="1"/>
  <never fault="*"/>
</scenario>
