<!-- The member that sensed nothing still knows where it was, and a noise does not displace a fresh sighting. -->
<scenario duration="8">
  <npctype name="member">
    <meter name="alarm" scope="group"/>
    <behavior name="watch" initial="10" loop="yes">
      <try><look at="source(alarm)"/></try>
      <wait duration="0.1"/>
    </behavior>
  </npctype>
  <npctype name="lookout" parent="member">
    <sight/>
    <hearing/>
    <react event="seen"><feed meter="alarm" amount="0.01" source="perception"/></react>
    <react event="heard"><feed meter="alarm" amount="0.01" source="perception"/></react>
  </npctype>
  <npc id="lookout" type="lookout" group="g"/>
  <npc id="blind" type="member" group="g" pos="-20,0,0"/>
  <player id="ann" pos="0,0,-10"/>
  <at time="2"><remove entity="ann"/><noise pos="0,0,5"/></at>
  <always npc="blind" looking="0,0,-10" from="1" to="5"/>
  <at time="5"><noise pos="0,0,5"/></at>
  <always npc="blind" looking="0,0,5" from="6"/>
  <never fault="*"/>
</scenario>
