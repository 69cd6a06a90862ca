<!-- A day in a village, at a second to the minute. The smith has a workplace and hours of its own. -->
<scenario duration="1440" step="0.5" clock="05:00" minute_length="1">
  <load path="../../basics"/>
  <location id="field" type="workplace" pos="30,0,0" radius="3"/>
  <location id="forge" type="forge" pos="0,0,20"/>
  <location id="inn" type="tavern" pos="0,0,-20" radius="3"/>
  <npc id="farmer" type="villager"/>
  <npc id="smith" type="villager" pos="5,0,0" texts="workplace=forge" vars="work_hour=9"/>

  <at time="119"><expect npc="farmer, smith" running="sleep"/></at>
  <at time="180"><expect npc="farmer" running="work" near="field" within="3"/><expect npc="smith" running="sleep"/></at>
  <at time="779"><expect npc="smith" running="work" near="forge"/></at>
  <at time="840"><expect npc="farmer, smith" running="relax" near="inn" within="3"/></at>
  <at time="1080"><expect npc="farmer" running="sleep" near="0,0,0"/><expect npc="smith" running="sleep" near="5,0,0"/></at>

  <happened npc="farmer" start="work" from="120" to="129" times="1"/>
  <never fault="*"/>
</scenario>
