<!-- `inventory:added` has the item as its type, the count as its amount, and the 5 m round the NPC as its place. -->
<scenario duration="3">
  <npctype name="Miner">
    <react event="inventory:added" type="ore" condition="amount == 3"><memorize/><share_memories/></react>
  </npctype>
  <npc id="miner" type="Miner" pos="20,0,0" group="clan"/>

  <npctype name="Follower">
    <behavior name="act" initial="50" completion_decay="-1">
      <wait duration="2"/>
      <locate obj="tribe:memory:ore"/>
    </behavior>
  </npctype>
  <npc id="follower" type="Follower" group="clan" count="10"/>

  <at time="1"><perceive npc="miner" event="inventory:added" type="ore" amount="3"/></at>
  <at time="3">
    <expect npc="follower" place="Active" near="miner" within="4.5"/>
    <expect npc="follower" place="Active" far="miner" beyond="1" count="4.."/>
  </at>
  <never fault="*"/>
</scenario>
