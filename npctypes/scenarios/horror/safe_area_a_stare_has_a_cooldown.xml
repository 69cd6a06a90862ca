<scenario duration="30">
  <load path="../../horror"/>
  <safe_area id="room" pos="0,0,-8" radius="2"/>
  <npc id="stalker" type="stalker" vars="patrol_radius=0"/>
  <player id="ann" pos="1,0,-8"/>
  <always from="0.3" to="4" npc="stalker" running="stare"/>
  <always from="4.5" to="24" npc="stalker" running="patrol"/>
  <happened start="stare" from="24" to="24.6" times="1"/>
  <happened command="say" containing="I "/>
  <never start="investigate, hunt"/>
  <never fault="*"/>
</scenario>
