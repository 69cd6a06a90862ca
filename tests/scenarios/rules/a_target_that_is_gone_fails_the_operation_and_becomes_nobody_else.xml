<!-- H2. Neither the last perception's entity nor a newcomer takes its place. -->
<scenario duration="4">
  <npctype name="Hound">
    <behavior name="hunt" initial="1" completion_decay="-1">
      <locate obj="player"/>
      <try><chase type="target"/></try>
      <catch><emote cmd="whine"/></catch>
      <wait duration="1"/>
      <rotate type="target"/>
    </behavior>
    <react event="whistle"/>
  </npctype>
  <npc id="n" type="Hound"/>
  <player id="ann" pos="20,0,0"/>
  <at time="1.1">
    <remove entity="ann"/>
    <player id="bob" pos="0,0,20"/>
    <perceive npc="n" event="whistle" source="bob"/>
  </at>
  <at time="2"><expect npc="n" target=""/></at>
  <happened command="emote" from="1.1" to="1.2"/>
  <happened fail="hunt" from="2.1" to="2.2"/>
  <never fault="*"/>
</scenario>
