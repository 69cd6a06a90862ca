<scenario duration="3">
  <load path="../sandbox/types.xml"/>
  <npctype name="Clawer" allow="no-start">
    <behavior name="claw" completion_decay="-1"><strike who="perception" damage="1"/></behavior>
    <react event="claw" behavior="claw"/>
  </npctype>
  <floor from="-10,0,-10" to="10,0,10"/>
  <floor from="-10,2.5,-10" to="10,2.5,10"/>
  <npc id="n" type="Clawer"/>
  <player id="p" pos="0,2.5,0"/>
  <at time="0" every="2"><perceive npc="n" event="claw" source="p"/></at>
  <at time="1"><place entity="p" pos="2.5,0,0"/></at>
  <happened npc="n" containing="misses" to="1"/>
  <happened npc="n" hit="p" times="1" from="2"/>
  <never fault="*"/>
</scenario>
