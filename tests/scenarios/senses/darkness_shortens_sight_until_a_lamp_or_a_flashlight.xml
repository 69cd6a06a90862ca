<scenario duration="8" light="0">
  <npctype name="Eye"><sight range="20" dark="0.1" memory="0"/></npctype>
  <light id="lamp" pos="0,0,-10" on="no"/>
  <npc id="eye" type="Eye"/>
  <player id="ann" pos="0,0,-10"/>
  <at time="1"><expect npc="eye" unknown="Seen"/><set entity="ann" flashlight="yes"/></at>
  <at time="2"><expect npc="eye" known="Seen=ann"/><set entity="ann" flashlight="no"/></at>
  <at time="3"><expect npc="eye" unknown="Seen"/><switch id="lamp" on="yes"/></at>
  <at time="4"><expect npc="eye" known="Seen=ann"/><switch id="lamp" on="no"/><place entity="ann" pos="0,0,-2.1"/></at>
  <at time="5"><expect npc="eye" unknown="Seen"/><place entity="ann" pos="0,0,-1.9"/></at>
  <at time="6"><expect npc="eye" known="Seen=ann"/></at>
  <never fault="*"/>
</scenario>
