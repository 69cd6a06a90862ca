<!-- `value` is hour, minute, year, month and day, and an empty field matches anything. The year has 10 months of 32 days. -->
<scenario duration="3000" step="10" clock="07:30" date="3-10-32" minute_length="1">
  <npctype name="Daily">
    <behavior name="count" growth="0"><wait duration="1"/></behavior>
    <react event="time" value="8,0,,," behavior="count" delta="-20"/>
    <react event="time" value="9,0,,,"/>
  </npctype>
  <npc id="daily" type="Daily"/>

  <npctype name="AllHour">
    <react event="time" value="8,,,,"/>
  </npctype>
  <npc id="all_hour" type="AllHour"/>

  <npctype name="Hourly">
    <react event="time" value=",15"/>
  </npctype>
  <npc id="hourly" type="Hourly"/>

  <npctype name="NewYear">
    <react event="time" value="0,0,4,1,1"/>
  </npctype>
  <npc id="new_year" type="NewYear"/>

  <npctype name="Always">
    <react event="time"/>
  </npctype>
  <npc id="always" type="Always"/>

  <!-- Two reactions to `time` still mean one delivery. -->
  <at time="100"><expect npc="daily" needs="count=-20"/></at>
  <happened npc="daily" perceive="time" from="30" to="30"/>
  <happened npc="daily" perceive="time" from="1470" to="1470"/>
  <happened npc="all_hour" perceive="time" to="1440" times="60"/>
  <happened npc="hourly" perceive="time" times="50"/>
  <happened npc="new_year" perceive="time" from="990" to="990"/>
  <happened npc="new_year" perceive="time" times="1"/>
  <happened npc="always" perceive="time" from="1" times="3000"/>
  <never fault="*"/>
</scenario>
