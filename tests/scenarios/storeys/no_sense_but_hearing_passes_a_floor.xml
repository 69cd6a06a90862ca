<!-- A player and an NPC walk about upstairs, and then do the same on the ground floor. -->
<scenario duration="16">
  <npctype name="Sensitive">
    <sight range="10" fov="360" notice="4"/>
    <smell range="10"/>
    <proximity range="10"/>
    <watched/>
    <neighbours range="10" among="all"/>
    <behavior name="stand" initial="1" loop="yes"><wait duration="60"/></behavior>
    <behavior name="crowded" when="neighbours > 0" need="50"><wait duration="60"/></behavior>
    <react event="seen"/><react event="smelled"/><react event="near"/><react event="watched"/>
    <react event="player adjacent"/>
  </npctype>
  <npctype name="Post" allow="no-start"/>
  <floor from="-30,0,-30" to="30,0,30"/>
  <floor from="-8,2.8,-8" to="8,2.8,8"/>
  <ramp from="18,0,0" to="8,2.8,0" width="2"/>
  <npc id="n" type="Sensitive"/>
  <npc id="post" type="Post" pos="1,2.8,0"/>
  <player id="p" pos="0,2.8,5"/>
  <at time="0"><walk entity="p" to="0,2.8,0.5" speed="1"/></at>
  <never perceive="*" to="8"/>
  <never start="crowded" to="7.9"/>
  <at time="8"><place entity="post" pos="1,0,0"/><place entity="p" pos="0,0,5"/><walk entity="p" to="0,0,0.5" speed="1"/></at>
  <happened perceive="seen"/>
  <happened perceive="smelled"/>
  <happened perceive="near"/>
  <happened perceive="watched"/>
  <happened perceive="player adjacent"/>
  <happened start="crowded"/>
  <never fault="*"/>
</scenario>
