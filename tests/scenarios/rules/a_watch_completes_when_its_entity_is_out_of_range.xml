<!-- H4. Even if it is so from the start. -->
<scenario duration="2">
  <npctype name="Watcher">
    <behavior name="watch" initial="1" completion_decay="-1">
      <watch type="nearest_player" search_range="50" range="5"/>
    </behavior>
    <react event="nearest_player out of range"/>
  </npctype>
  <npc id="near" type="Watcher"/>
  <npc id="far" type="Watcher" pos="20,0,0"/>
  <player id="ann" pos="3,0,0"/>
  <at time="1.1"><place entity="ann" pos="6,0,0"/></at>
  <happened npc="far" complete="watch" to="0"/>
  <happened npc="near" complete="watch" from="1.2" to="1.2"/>
  <happened perceive="nearest_player out of range" times="2"/>
  <never fail="watch"/>
  <never fault="*"/>
</scenario>
