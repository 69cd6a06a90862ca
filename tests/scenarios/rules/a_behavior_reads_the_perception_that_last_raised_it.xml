<!-- R6. An unrelated event of the same tick misdirects neither the place, the type nor the target. -->
<scenario duration="3">
  <npctype name="Servant">
    <behavior name="answer" completion_decay="-1">
      <talk text="$perception_type for $target"/>
      <locate obj="perception" destination="Caller"/>
      <wait duration="60"/>
    </behavior>
    <react event="call" behavior="answer" delta="10"/>
    <react event="cough"/>
  </npctype>
  <npc id="n" type="Servant"/>
  <player id="ann" pos="5,0,0"/>
  <player id="bob" pos="-5,0,0"/>
  <at time="1">
    <perceive npc="n" event="call" type="ale" source="bob"/>
    <perceive npc="n" event="call" type="tea" source="ann"/>
    <perceive npc="n" event="cough" type="dry" source="bob"/>
    <expect npc="n" place="Caller" near="5,0,0" within="0.01"/>
  </at>
  <happened say="tea for ann"/>
  <never fault="*"/>
</scenario>
