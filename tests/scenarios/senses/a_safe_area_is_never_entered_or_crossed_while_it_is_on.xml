<scenario duration="12">
  <npctype name="Walker">
    <behavior name="cross" initial="2" completion_decay="-1"><moveto x="10" vel="3"/></behavior>
    <behavior name="enter" completion_decay="-1"><moveto x="5" vel="3"/></behavior>
  </npctype>
  <npctype name="Trespasser" parent="Walker" safe_areas="ignore"/>
  <safe_area id="room" from="3,0,-3" to="7,0,3"/>
  <npc id="walker" type="Walker"/>
  <npc id="trespasser" type="Trespasser"/>
  <at time="6"><expect npc="walker" near="10,0,0"/><force npc="walker" behavior="enter"/></at>
  <at time="8"><switch id="room" on="no"/><force npc="walker" behavior="enter"/></at>
  <at time="12"><expect npc="walker" inside="room"/></at>
  <always to="8" npc="walker" outside="room"/>
  <happened npc="walker" fail="enter" times="1"/>
  <eventually to="3" npc="trespasser" inside="room"/>
  <never fault="*"/>
</scenario>
