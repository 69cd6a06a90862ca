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
  <location type="well"/><npc id="scared" type="T"/><npc id="late" type="T"/>
  <at time="1"><perceive npc="scared" event="go"/></at>
  <at time="2"><perceive npc="scared" event="boo"/></at>
  <at time="5"><perceive npc="late" event="go"/></at>
  <happened npc="scared" say="ah" from="7" to="7.2"/>
  <happened npc="late" perceive="full"/>
  <never fault="*"/>
</scenario>
