<scenario duration="25">
  <npctype name="Mover" template="yes" vel="4"/>
  <npctype name="Navigator" parent="Mover">
    <behavior name="go" initial="1" completion_decay="-1"><navigate to="owner" stop_within="3"/></behavior>
  </npctype>
  <npctype name="Goer" parent="Mover">
    <behavior name="go" initial="1" completion_decay="-1"><moveto x="0" y="2.8" z="0"/></behavior>
  </npctype>
  <npctype name="Chaser" parent="Mover">
    <behavior name="go" initial="1" completion_decay="-1"><chase type="owner" offset="1"/></behavior>
  </npctype>
  <npctype name="Patroller" parent="Mover">
    <behavior name="go" initial="1" completion_decay="-1"><movepath path="round"/></behavior>
  </npctype>
  <npctype name="Rambler" parent="Mover">
    <behavior name="go" initial="1" completion_decay="-1"><locate obj="waypoint:name:attic"/><wander/></behavior>
  </npctype>
  <floor from="-30,0,-30" to="30,0,30"/>
  <floor from="-8,2.8,-8" to="8,2.8,8"/>
  <ramp from="18,0,0" to="8,2.8,0" width="2"/>
  <path id="round" points="0,0,0; 0,2.8,0"/>
  <waypoint id="hall" pos="0,0,0" links="attic"/>
  <waypoint id="attic" pos="0,2.8,0"/>
  <region id="upstairs" from="-4,2.8,-4" to="4,2.8,4" height="1"/>
  <player id="p" pos="0,2.8,0"/>
  <npc id="navigator" type="Navigator" owner="p"/>
  <npc id="goer" type="Goer"/>
  <npc id="chaser" type="Chaser" owner="p"/>
  <npc id="patroller" type="Patroller"/>
  <npc id="rambler" type="Rambler"/>
  <never complete="go" to="7"/>
  <happened complete="go" times="5"/>
  <at time="25"><expect npc="navigator, goer, chaser, patroller, rambler" inside="upstairs"/></at>
  <never fault="*"/>
</scenario>
