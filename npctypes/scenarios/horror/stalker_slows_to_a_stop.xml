<!-- One loses Ann, and the other sees Bob reach a safe area. Neither stops dead from a run. -->
<scenario duration="7">
  <load path="../../horror"/>
  <hiding_spot id="locker" pos="0,0,-18"/>
  <safe_area id="room" pos="100,0,-22" radius="3"/>
  <npc id="west" type="stalker"/>
  <npc id="east" type="stalker" pos="100,0,0"/>
  <player id="ann" pos="0,0,-17"/>
  <player id="bob" pos="100,0,-17"/>
  <at time="2.5"><expect npc="west, east" speed="4.2"/><hide entity="ann" in="locker"/><walk entity="bob" to="100,0,-22" speed="5"/></at>
  <eventually from="2.5" npc="west" running="hunt" speed="0.5..2"/>
  <eventually from="2.5" npc="east" running="stare" speed="0.5..2"/>
  <never fault="*"/>
</scenario>
