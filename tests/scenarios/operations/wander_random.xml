<!-- A random wander goes on without end, scattered by each waypoint's radius. It fails with no first link, and
     completes at a dead end. -->
<scenario duration="40" step="0.25">
  <waypoint id="a" pos="0,0,0" links="b, c"/>
  <waypoint id="b" pos="6,0,0" links="c"/>
  <waypoint id="c" pos="0,0,6"/>
  <waypoint id="alone" pos="100,0,0"/>
  <waypoint id="brink" pos="200,0,0" one_way="pit"/>
  <waypoint id="pit" pos="205,0,0" radius="4"/>

  <npctype name="Roamer">
    <behavior name="act" initial="50" completion_decay="-1"><wander random="yes"/></behavior>
  </npctype>
  <npc id="roamer" type="Roamer"/>

  <npctype name="Stranded">
    <behavior name="act" initial="50" completion_decay="-1"><wander random="yes"/></behavior>
  </npctype>
  <npc id="stranded" type="Stranded" pos="100,0,0"/>

  <npctype name="Faller">
    <behavior name="act" initial="50" completion_decay="-1"><wander random="yes"/></behavior>
  </npctype>
  <npc id="faller" type="Faller" pos="200,0,0" count="10"/>

  <at time="40">
    <expect npc="roamer" running="act"/>
    <expect npc="faller" near="205,0,0" within="3.5"/>
    <expect npc="faller" far="205,0,0" beyond="1" count="3.."/>
  </at>
  <eventually npc="roamer" near="6,0,0"/>
  <eventually npc="roamer" near="0,0,6"/>
  <happened npc="stranded" fail="act"/>
  <happened npc="faller" complete="act" times="10"/>
  <never fault="*"/>
</scenario>
