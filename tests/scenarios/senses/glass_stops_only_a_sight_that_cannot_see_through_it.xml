<scenario duration="2">
  <npctype name="Eye"><sight memory="0"/></npctype>
  <npctype name="Sonar"><sight memory="0" through_glass="no"/></npctype>
  <wall from="-5,0,-3" to="5,0,-3" glass="yes"/>
  <wall from="-5,0,-8" to="5,0,-8"/>
  <npc id="eye" type="Eye"/>
  <npc id="sonar" type="Sonar" pos="1,0,0"/>
  <player id="ann" pos="0,0,-6"/>
  <at time="1"><expect npc="eye" known="Seen=ann"/><place entity="ann" pos="0,0,-9"/></at>
  <at time="2"><expect npc="eye" unknown="Seen"/></at>
  <always npc="sonar" unknown="Seen"/>
  <never fault="*"/>
</scenario>
