<scenario duration="12">
  <npctype name="t">
    <behavior name="curious" ladder="mind" rank="1" completion_decay="-1"><wait duration="3"/></behavior>
    <behavior name="alert" ladder="mind" rank="2" completion_decay="-1"><wait duration="3"/></behavior>
    <behavior name="itch" ladder="body" rank="1" completion_decay="-1"><wait duration="1"/></behavior>
    <react event="talk" type="noise" behavior="curious"/>
    <react event="talk" type="sighting" behavior="alert"/>
    <react event="talk" type="flea" behavior="itch" delta="1"/>
  </npctype>
  <npc id="a" type="t"/>
  <at time="0"><perceive npc="a" event="talk" type="noise"/></at>
  <at time="1">
    <expect npc="a" running="curious"/>
    <perceive npc="a" event="talk" type="sighting"/>
    <expect npc="a" running="alert" needs="curious=0"/>
  </at>
  <!-- A lower rung is refused. Another ladder is not. -->
  <at time="2">
    <perceive npc="a" event="talk" type="noise"/>
    <perceive npc="a" event="talk" type="flea"/>
    <expect npc="a" running="alert" needs="curious=0, itch=1"/>
  </at>
  <!-- A noise that follows a sighting in one tick does not outrank it. -->
  <at time="6"><perceive npc="a" event="talk" type="sighting"/><perceive npc="a" event="talk" type="noise"/></at>
  <never start="curious" from="1" to="9.9"/>
  <at time="10"><perceive npc="a" event="talk" type="noise"/><expect npc="a" running="curious"/></at>
  <never fault="*"/>
</scenario>
