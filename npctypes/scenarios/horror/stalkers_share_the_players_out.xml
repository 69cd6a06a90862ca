<!-- Ann is nearer to both. -->
<scenario duration="8">
  <load path="../../horror"/>
  <npc id="stalker" type="stalker" group="house" count="2"/>
  <player id="ann" pos="-3,0,-8"/>
  <player id="bob" pos="4,0,-12"/>
  <always from="2.5" npc="stalker" known="Quarry=ann" count="1"/>
  <always from="2.5" npc="stalker" known="Quarry=bob" count="1"/>
  <happened hit="ann"/>
  <happened hit="bob"/>
  <never fault="*"/>
</scenario>
