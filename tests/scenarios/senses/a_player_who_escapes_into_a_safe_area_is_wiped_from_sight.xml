<scenario duration="4">
  <npctype name="Eye"><sight memory="30"/><react event="safe target"><nop/></react></npctype>
  <wall from="2,0,-8" to="9,0,-8"/>
  <safe_area id="room" from="5,0,-12" to="9,0,-8"/>
  <npc id="eye" type="Eye"/>
  <player id="ann" pos="0,0,-10"/>
  <at time="1"><walk entity="ann" to="6,0,-10" speed="3"/></at>
  <at time="2.5"><expect npc="eye" known="Seen=ann"/></at>
  <always from="3" npc="eye" unknown="Seen"/>
  <happened perceive="safe target" type="chased" source="ann" times="1"/>
  <never perceive="safe target" type="seen"/>
  <never fault="*"/>
</scenario>
