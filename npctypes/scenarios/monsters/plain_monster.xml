<!-- A type built straight on `monster` has every state, and only stands and watches in them. -->
<scenario duration="9">
  <load path="../../monsters"/>
  <npctype name="Sentinel" parent="monster"><var name="lose_time" value="1"/></npctype>
  <npc id="m" type="Sentinel"/>
  <player id="sniper" pos="0,0,-90"/>
  <at time="0.5"><perceive npc="m" event="threat" type="alert" pos="0,0,-10"/></at>
  <at time="3"><strike entity="m" by="sniper"/></at>
  <in_order npc="m">
    <happened complete="alert"/>
    <happened start="danger"/>
    <happened animate="look_at_threat"/>
    <happened complete="uber_alert"/>
  </in_order>
  <never command="move_to, attack"/>
  <never fault="*"/>
</scenario>
