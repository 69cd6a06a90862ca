<!-- R2. The other's state counts for `talk` and for the `player` and `owner` events only. -->
<scenario duration="3">
  <npctype name="Host">
    <react event="talk"/>
    <react event="player nearby"/>
    <react event="owner nearby"/>
    <react event="attack"/>
  </npctype>
  <npctype name="Seer">
    <react event="talk" when_invisible="yes"/>
    <react event="player nearby" when_invincible="yes"/>
  </npctype>
  <player id="unseen" pos="50,0,0" invisible="yes"/>
  <player id="unhurt" pos="50,0,0" invincible="yes"/>
  <npc id="host" type="Host" owner="unseen"/>
  <npc id="seer" type="Seer"/>
  <at time="1">
    <place entity="unseen, unhurt" pos="8,0,0"/>
    <perceive npc="host, seer" event="talk" source="unseen"/>
    <perceive npc="host, seer" event="talk" source="unhurt"/>
    <perceive npc="host" event="attack" source="unseen"/>
    <perceive npc="host" event="attack" source="unhurt"/>
  </at>
  <never npc="host" perceive="talk, player nearby, owner nearby"/>
  <happened npc="host" perceive="attack" times="2"/>
  <happened npc="seer" perceive="talk" source="unseen"/>
  <happened npc="seer" perceive="player nearby" source="unhurt"/>
  <happened npc="seer" perceive="*" times="2"/>
  <never fault="*"/>
</scenario>
