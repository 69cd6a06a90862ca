<!-- A shut door muffles a noise, a lasting sound plays until it is stopped, and a crouch is silent. -->
<scenario duration="10" light="0">
  <load path="types.xml"/>
  <door id="door" from="-1,0,3" to="1,0,3"/>
  <npc id="n" type="Witness"/>
  <player id="p" pos="-2,0,-2" crouching="yes"/>
  <object id="radio" type="radio" pos="6,0,0"/>
  <at time="0.1"><noise pos="0,0,7" kind="bang"/></at>
  <at time="1"><set_door door="door" state="open"/><noise pos="0,0,7" kind="bang"/></at>
  <at time="2"><sound entity="radio" kind="music"/></at>
  <at time="4"><sound entity="radio" volume="0"/></at>
  <at time="5"><walk entity="p" to="2,0,-2" speed="2"/></at>
  <at time="8"><set entity="p" crouching="no"/><walk entity="p" to="-2,0,-2" speed="2"/></at>
  <never npc="n" perceive="heard" to="0.99"/>
  <happened npc="n" perceive="heard" type="bang" times="1"/>
  <always npc="n" from="2.3" to="4" known="Heard=radio"/>
  <never npc="n" perceive="heard" from="4.3" to="8"/>
  <happened npc="n" perceive="heard" type="footstep" source="p" from="8"/>
  <never fault="*"/>
</scenario>
