<scenario duration="3" light="0">
  <npctype name="Eye"><sight notice="2" memory="0"/></npctype>
  <npctype name="Ghost"><sight notice="2" notice_through_walls="yes" memory="0"/></npctype>
  <wall from="1,0,-5" to="1,0,5"/>
  <npc id="eye" type="Eye"/>
  <npc id="ghost" type="Ghost"/>
  <player id="ann" pos="0,0,2.2"/>
  <at time="1"><expect npc="eye, ghost" unknown="Seen"/><place entity="ann" pos="0,0,1.8"/></at>
  <at time="2"><expect npc="eye, ghost" known="Seen=ann"/><place entity="ann" pos="1.8,0,0"/></at>
  <at time="3"><expect npc="eye" unknown="Seen"/><expect npc="ghost" known="Seen=ann"/></at>
  <never fault="*"/>
</scenario>
