<scenario duration="8">
  <npctype name="T">
    <behavior name="idle" initial="10" loop="yes"><wait duration="600"/></behavior>
    <behavior name="fight" completion_decay="-1"><engage range="6" stop_within="2" seek_range="15" vel="4"/></behavior>
    <react event="damage" weight="1" behavior="fight" absolute="100"/>
  </npctype>
  <npc id="a" type="T"/>
  <player id="near" pos="10,0,0"/>
  <player id="far" pos="-20,0,0"/>
  <at time="1"><strike entity="a" by="far" damage="50"/><strike entity="a" by="near" damage="1"/></at>
  <at time="8"><expect npc="a" target="near" near="8,0,0" within="0.1"/></at>
  <never hit="far"/>
  <never fault="*"/>
</scenario>
