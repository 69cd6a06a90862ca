<scenario duration="8">
  <load path="../../horror"/>
  <bounds from="-4,0,-8" to="12,0,8"/>
  <wall from="4,0,-9" to="4,0,-1"/>
  <wall from="4,0,1" to="4,0,5"/>
  <wall from="4,0,7" to="4,0,9"/>
  <door id="front" from="4,0,-1" to="4,0,1"/>
  <npc id="stalker" type="stalker"/>
  <at time="0"><noise pos="8,0,0" loudness="2"/></at>
  <always from="3.2" to="3.7" npc="stalker" near="3.5,0,0" within="0.1"/>
  <always to="3.7" entity="front" state="closed"/>
  <at time="6"><expect entity="front" state="open"/><expect npc="stalker" near="8,0,0" within="1.1"/></at>
  <happened command="open_door" times="1"/>
  <never fault="*"/>
</scenario>
