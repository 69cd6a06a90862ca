<!-- Gaze, look and steering reach the body. -->
<scenario duration="8">
  <load path="types.xml"/>
  <npctype name="Shy">
    <watched/>
    <behavior name="stand" initial="1" loop="yes"><wait duration="60"/></behavior>
    <react event="watched"><look at="perception" for="1"/></react>
  </npctype>
  <npctype name="Polite" parent="Walker"><neighbours among="all" avoid_within="2" slow_within="2"/></npctype>
  <npc id="shy" type="Shy" pos="0,0,-50"/>
  <player id="p" pos="0,0,-55"/>
  <npc id="polite" type="Polite"/>
  <npc id="post" type="Walker" pos="4,0,0.2"/>
  <at time="0"><perceive npc="polite" event="go" pos="10,0,0"/></at>
  <at time="1"><expect npc="shy" looking=""/><set entity="p" gaze="180"/></at>
  <at time="1.5"><expect npc="shy" looking="p"/></at>
  <at time="3"><expect npc="shy" looking=""/></at>
  <always npc="polite" far="post" beyond="0.4"/>
  <eventually npc="polite" speed="0.5..1.8" near="post" within="2"/>
  <at time="8"><expect npc="polite" near="10,0,0" within="0.01"/></at>
  <never fault="*"/>
</scenario>
