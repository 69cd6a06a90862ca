<!-- A monster hears a player walk by behind it, turns its head, sees her, and keeps up with her well enough to land
     its blows. -->
<scenario duration="9">
  <load path="../../monsters"/>
  <npc id="m" type="nosalis"/>
  <player id="ann" pos="-10,0,6"/>
  <at time="0"><walk entity="ann" to="10,0,6"/></at>
  <in_order npc="m">
    <happened perceive="heard" source="ann"/>
    <happened start="light_alert"/>
    <happened perceive="seen" source="ann"/>
    <happened start="danger"/>
  </in_order>
  <happened hit="ann" times="2.."/>
  <never fault="*"/>
</scenario>
