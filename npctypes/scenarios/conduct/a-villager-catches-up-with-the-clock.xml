<!-- One sleeps through the start of work, and one is paused from the morning until after bedtime. -->
<scenario duration="1000" step="0.5" clock="06:50" minute_length="1">
  <npc id="late" type="villager"/><npc id="absent" type="villager"/>

  <at time="5"><pause npc="late"/></at>
  <at time="40"><unpause npc="late"/><pause npc="absent"/></at>
  <at time="42"><expect npc="late" running="work"/></at>
  <at time="990"><expect npc="absent" running="work"/><unpause npc="absent"/></at>
  <at time="992"><expect npc="absent" running="sleep"/></at>

  <happened npc="late" start="plan_day" times="4"/>
  <never fault="*"/>
</scenario>
