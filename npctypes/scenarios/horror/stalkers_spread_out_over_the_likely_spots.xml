<scenario duration="16">
  <load path="../../horror"/>
  <hiding_spot id="east" pos="6,0,0"/>
  <hiding_spot id="west" pos="-7,0,0"/>
  <location id="north" type="interest" pos="0,0,-8"/>
  <npc id="stalker" type="stalker" group="house" count="3" vars="stray_chance=0"/>
  <at time="0"><force npc="stalker" behavior="roam"/></at>
  <at time="3.5">
    <expect npc="stalker" near="east" within="1.1" count="1"/>
    <expect npc="stalker" near="west" within="1.1" count="1"/>
    <expect npc="stalker" near="north" within="1.1" count="1"/>
  </at>
  <happened animate="inspect" times="3"/>
  <always from="6" npc="stalker" running="patrol"/>
  <never fault="*"/>
</scenario>
