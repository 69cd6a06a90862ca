<!-- T2. One tick of 5 s holds three deadlines, and the last is at its very end. -->
<scenario duration="5" step="5">
  <npctype name="Bell">
    <behavior name="ring" initial="1" completion_decay="-1">
      <wait duration="0.123"/><emote cmd="one"/>
      <wait duration="1.5"/><emote cmd="two"/>
      <wait duration="3.377"/><emote cmd="three"/>
    </behavior>
  </npctype>
  <npc id="bell" type="Bell"/>
  <in_order>
    <happened command="emote" from="0.123" to="0.123"/>
    <happened command="emote" from="1.623" to="1.623"/>
    <happened command="emote" from="5" to="5"/>
  </in_order>
  <happened complete="ring" from="5" to="5"/>
  <never fault="*"/>
</scenario>
