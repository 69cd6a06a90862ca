<scenario duration="45">
  <load path="../../horror"/>
  <npc id="stalker" type="stalker"/>
  <at time="1"><noise pos="8,0,0" kind="crash"/></at>
  <at time="1.5"><expect npc="stalker" running="investigate" levels="awareness=suspicious"/></at>
  <at time="25"><expect npc="stalker" running="patrol" levels="awareness=none"/><noise pos="0,0,0" kind="crash" loudness="2"/></at>
  <eventually to="7" npc="stalker" near="8,0,0" within="1.1"/>
  <in_order to="25"><happened complete="investigate"/><happened start="search"/><happened start="roam"/><happened start="patrol"/></in_order>
  <happened start="investigate" to="25" times="1"/>
  <happened start="investigate" from="25" times="1"/>
  <always npc="stalker" from="7" to="15" running="search" near="8,0,0" within="4"/>
  <never start="hunt"/>
  <never fault="*"/>
</scenario>
