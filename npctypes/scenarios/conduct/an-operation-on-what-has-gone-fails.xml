<!-- The coin is taken away while it is still remembered. -->
<scenario duration="4">
  <npctype name="magpie" allow="no-start">
    <behavior name="steal" completion_decay="-1"><wait duration="2"/><pickup obj="Loot"/></behavior>
    <react event="item nearby" behavior="steal" remember="Loot"/>
  </npctype>
  <npc id="early" type="magpie"/><item id="ring" type="ring" pos="1,0,0"/>
  <npc id="late" type="magpie" pos="100,0,0"/><item id="coin" type="coin" pos="101,0,0"/>

  <at time="1"><remove entity="coin"/></at>

  <happened npc="early" complete="steal"/>
  <happened npc="late" fail="steal"/>
  <never npc="late" command="pickup"/>
  <never fault="*"/>
</scenario>
