<!-- Ann steps out after the first stare, is hunted, and runs back in. -->
<scenario duration="20">
  <load path="../../horror"/>
  <safe_area id="room" pos="0,0,-14" radius="2"/>
  <npc id="stalker" type="stalker"/>
  <player id="ann" pos="0,0,-13"/>
  <at time="4.5"><place entity="ann" pos="0,0,-10"/></at>
  <at time="6.5"><expect npc="stalker" running="hunt"/><walk entity="ann" to="0,0,-14" speed="4"/></at>
  <at time="7.5"><expect npc="stalker" running="stare" unknown="Seen, Quarry"/></at>
  <happened start="stare" times="2"/>
  <always from="12" npc="stalker" running="patrol"/>
  <always npc="stalker" outside="room"/>
  <never hit="ann"/>
  <never fault="*"/>
</scenario>
