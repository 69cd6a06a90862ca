<!-- Sitting down and standing up take 3 s each. A resumed one is sent again, with the time that was left. -->
<scenario duration="12">
  <npctype name="Clerk">
    <behavior name="act" initial="50" completion_decay="-1" resume="yes">
      <busy/>
      <sit/>
      <standup/>
      <idle/>
    </behavior>
    <behavior name="flinch"><wait duration="2"/></behavior>
    <react event="poke" behavior="flinch"/>
  </npctype>
  <npc id="clerk" type="Clerk"/>

  <at time="1"><perceive npc="clerk" event="poke"/></at>
  <in_order npc="clerk">
    <happened command="busy" to="0"/>
    <happened command="sit" to="0"/>
    <happened command="sit" from="3" to="3"/>
    <happened command="standup" from="5" to="5"/>
    <happened command="idle" from="8" to="8"/>
  </in_order>
  <never fault="*"/>
</scenario>
