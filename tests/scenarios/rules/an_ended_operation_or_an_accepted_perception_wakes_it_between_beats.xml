<!-- T4. Hunger wins from 0.5 s on, but the first beat is at 4 s. A refused perception wakes nobody. -->
<scenario duration="5">
  <npctype name="Sleeper" think="4">
    <var name="nap" value="60"/>
    <behavior name="rest" initial="25"><wait duration="nap"/><wait duration="60"/></behavior>
    <behavior name="eat" growth="100"><wait duration="60"/></behavior>
    <react event="noise" type="loud"/>
  </npctype>
  <npc id="napper" type="Sleeper" vars="nap=1.3"/>
  <npc id="roused" type="Sleeper"/>
  <npc id="deaf" type="Sleeper"/>
  <at time="2.1">
    <perceive npc="roused" event="noise" type="loud"/>
    <perceive npc="deaf" event="noise" type="soft"/>
  </at>
  <happened start="rest" to="0" times="3"/>
  <happened npc="napper" start="eat" from="1.3" to="1.3"/>
  <happened npc="roused" start="eat" from="2.1" to="2.1"/>
  <happened npc="deaf" start="eat" from="4" to="4"/>
  <never fault="*"/>
</scenario>
