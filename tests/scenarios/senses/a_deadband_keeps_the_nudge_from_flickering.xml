<scenario duration="6">
  <npctype name="Body"><empty/></npctype>
  <npctype name="Shy">
    <var name="band" value="0"/>
    <neighbours among="all" avoid_within="2" deadband="band" accept="distance(it) > 0.1"/>
  </npctype>
  <npc id="twitchy" type="Shy"/>
  <npc id="steady" type="Shy" vars="band=0.5"/>
  <npc id="fidget" type="Body" pos="1,0,0"/>
  <at time="0"><walk entity="fidget" via="1.3,0,0" to="1,0,0" speed="0.35" loop="yes"/></at>
  <at time="5"><place entity="fidget" pos="9,0,0"/></at>
  <happened npc="twitchy" command="steer" to="5" times="15.."/>
  <happened npc="steady" command="steer" to="5" times="1"/>
  <happened npc="steady" command="steer" from="5" times="1"/>
  <never fault="*"/>
</scenario>
