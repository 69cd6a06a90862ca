<!-- Each pair has one locker. A noise beside it is worth another look, to either pair. -->
<scenario duration="30">
  <load path="../../horror"/>
  <npctype name="Checker" parent="searcher">
    <behavior name="stand" initial="10" loop="yes"><wait duration="60"/></behavior>
    <behavior name="roam" allow="never-raised" completion_decay="-1"><call routine="check_likely_spots"/></behavior>
  </npctype>
  <hiding_spot id="west" pos="0,0,-3"/>
  <hiding_spot id="east" pos="100,0,-3"/>
  <npc id="own" type="Checker" group="a" count="2"/>
  <npc id="sharer" type="Checker" group="b" count="2" pos="100,0,0" vars="share_visits=1"/>
  <at time="0"><force npc="own1, sharer1" behavior="roam"/></at>
  <at time="5"><force npc="own2, sharer2" behavior="roam"/></at>
  <at time="10"><force npc="own, sharer" behavior="roam"/></at>
  <happened npc="own1, sharer1" animate="inspect" to="5" times="2"/>
  <happened npc="own2" animate="inspect" from="5" to="10" times="1"/>
  <never npc="sharer" animate="inspect" from="5" to="15"/>
  <never animate="inspect" from="10" to="15"/>
  <at time="15">
    <bump interest="clues" group="a" pos="0,0,-4"/>
    <bump interest="clues" group="b" pos="100,0,-4"/>
    <force npc="own1, sharer1" behavior="roam"/>
  </at>
  <happened npc="own1, sharer1" animate="inspect" from="15" times="2"/>
  <never fault="*"/>
</scenario>
