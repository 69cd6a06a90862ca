<scenario duration="10">
  <load path="../../horror"/>
  <npc id="stalker" type="stalker"/>
  <at time="0"><noise pos="12,0,0"/></at>
  <at time="3"><noise pos="0,0,8"/></at>
  <always npc="stalker" far="12,0,0" beyond="6"/>
  <eventually npc="stalker" near="0,0,8" within="1.1"/>
  <happened start="investigate" times="1"/>
  <never fault="*"/>
</scenario>
