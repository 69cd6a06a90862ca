<!-- R6. A refused one does not count. -->
<scenario duration="3">
  <npctype name="Gossip">
    <behavior name="muse" initial="1" completion_decay="-1">
      <wait duration="2"/>
      <talk text="$perception_type of $target"/>
    </behavior>
    <react event="news" range="10"/>
  </npctype>
  <npc id="n" type="Gossip"/>
  <player id="ann"/>
  <player id="bob"/>
  <at time="1">
    <perceive npc="n" event="news" type="birth" source="bob"/>
    <perceive npc="n" event="news" type="wedding" source="ann"/>
    <perceive npc="n" event="news" type="war" source="bob" pos="50,0,0"/>
  </at>
  <happened say="wedding of ann"/>
  <never fault="*"/>
</scenario>
