<scenario duration="7">
  <npctype name="Statue">
    <watched range="20" fov="90"/>
    <behavior name="bold" when="unwatched_for > 1.5"><wait duration="9"/></behavior>
  </npctype>
  <wall from="5,0,2" to="15,0,2"/>
  <safe_area id="room" pos="0,0,15" radius="2"/>
  <npc id="statue" type="Statue"/>
  <player id="ann" pos="0,0,10" heading="0"/>
  <at time="1"><expect npc="statue" known="Watcher=ann"/><set entity="ann" gaze="50"/></at>
  <at time="2"><expect npc="statue" unknown="Watcher" running=""/></at>
  <at time="3"><expect npc="statue" running="bold"/><place entity="ann" heading="180"/><set entity="ann" gaze="40"/></at>
  <!-- A wall is in the way; then she is too far off; then she looks out of a safe area. -->
  <at time="4"><expect npc="statue" known="Watcher=ann" running=""/><place entity="ann" pos="10,0,3"/><set entity="ann" gaze="75"/></at>
  <at time="5"><expect npc="statue" unknown="Watcher"/><place entity="ann" pos="0,0,21"/><set entity="ann" gaze="0"/></at>
  <at time="6"><expect npc="statue" unknown="Watcher"/><place entity="ann" pos="0,0,15"/></at>
  <at time="7"><expect npc="statue" known="Watcher=ann"/></at>
  <never fault="*"/>
</scenario>
