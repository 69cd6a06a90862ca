<scenario duration="12">
  <npctype name="Elder" allow="unresolved-name">
    <behavior name="work" initial="20" completion_decay="-1">
      <locate obj="waypoint:mine"/>
      <navigate/>
      <dig resource="Coal"/>
      <wait duration="buffer"/>
      <locate obj="self"/>
      <reproduce/>
      <chase type="nearest_player" range="20" ang_vel="90"/>
    </behavior>
    <behavior name="fetch" initial="10" completion_decay="-1"><pickup obj="raw metal"/></behavior>
  </npctype>
  <npctype name="Own">
    <var name="buffer" value="4"/>
    <behavior name="work" initial="10" completion_decay="-1"><wait duration="buffer"/></behavior>
  </npctype>
  <waypoint id="porch" pos="0,0,1"/>
  <waypoint id="mine" pos="3,0,0"/>
  <npc id="filled" type="Elder" texts="buffer=3"/>
  <npc id="empty" type="Elder"/>
  <npc id="own" type="Own"/>
  <player id="ann" pos="6,0,0"/>
  <happened command="dig" containing="Coal" from="1.9" to="2.1" times="2"/>
  <happened npc="empty" command="reproduce" to="2.1"/>
  <happened npc="filled" command="reproduce" from="4.9" to="5.1"/>
  <happened npc="own" complete="work" from="4" to="4"/>
  <happened npc="filled, empty" complete="work" times="2"/>
  <happened fail="fetch" times="2"/>
  <never command="pickup"/>
  <never fault="*"/>
</scenario>
