<scenario duration="10">
  <npctype name="T">
    <behavior name="idle" initial="10" loop="yes"><wait duration="600"/></behavior>
    <behavior name="drink" resume="yes" completion_decay="-1">
      <locate obj="well" destination="Well"/>
      <using of="Well" as="drink" failure="full"><wait duration="4" anim="drink"/><talk text="ah" target="no"/></using>
    </behavior>
    <behavior name="jump" completion_decay="-1"><wait duration="2"/></behavior>
    <react event="go" behavior="drink" absolute="50"/>
    <react event="boo" behavior="jump"/>
    <react event="full"/>
    <react event="ask" condition="claimed(Well, 'drink')"><talk text="taken" target="no"/></react>
  </npctype>
  <location type="well" pos="0,0,0"/><npc id="done" type="T" pos="0,0,0"/><npc id="after_done" type="T" pos="0,0,0"/>
  <location type="well" pos="100,0,0"/><npc id="scared" type="T" pos="100,0,0"/><npc id="after_scared" type="T" pos="100,0,0"/>
  <location type="well" pos="200,0,0"/><npc id="paused" type="T" pos="200,0,0"/><npc id="after_paused" type="T" pos="200,0,0"/>
  <location type="well" pos="300,0,0"/><npc id="dead" type="T" pos="300,0,0"/><npc id="after_dead" type="T" pos="300,0,0"/>
  <location type="well" pos="400,0,0"/><npc id="gone" type="T" pos="400,0,0"/><npc id="after_gone" type="T" pos="400,0,0"/>
  <at time="1"><perceive npc="done, scared, paused, dead, gone" event="go"/></at>
  <at time="2">
    <perceive npc="scared" event="boo"/><pause npc="paused"/><kill entity="dead"/><remove entity="gone"/>
  </at>
  <at time="2.5"><perceive npc="after_done, after_scared, after_paused, after_dead, after_gone" event="go"/></at>
  <at time="3"><perceive npc="done, after_done" event="ask"/><unpause npc="paused"/></at>
  <at time="5.5"><perceive npc="after_done" event="go"/></at>
  <happened npc="after_done" say="taken"/>
  <happened npc="dead" interrupt="drink"/>
  <never npc="dead" fail="*"/>
  <never npc="done" say="taken"/>
  <happened npc="after_done" perceive="full" times="1"/>
  <happened npc="after_done, after_scared, after_paused, after_dead, after_gone" say="ah" times="5"/>
  <!-- These two come back to find it taken. -->
  <happened npc="scared, paused" perceive="full" times="2"/>
  <never npc="scared, paused" say="ah"/>
  <never fault="*"/>
</scenario>
