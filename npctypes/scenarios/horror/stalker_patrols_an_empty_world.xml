<scenario duration="30">
  <load path="../../horror"/>
  <npc id="stalker" type="stalker"/>
  <always npc="stalker" running="patrol" near="0,0,0" within="8"/>
  <eventually npc="stalker" far="0,0,0" beyond="2"/>
  <never fault="*"/>
</scenario>
