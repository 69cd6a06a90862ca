<scenario duration="6">
  <load path="../../horror"/>
  <safe_area id="room" pos="0,0,-6" radius="3"/>
  <npc id="stalker" type="stalker"/>
  <player id="ann" pos="0,0,-6"/>
  <at time="2"><expect npc="stalker" running="stare"/><switch id="room" on="no"/></at>
  <happened hit="ann" from="2"/>
  <at time="6"><expect npc="stalker" inside="room"/></at>
  <never fault="*"/>
</scenario>
