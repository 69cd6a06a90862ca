<scenario duration="5">
  <npctype name="Keen">
    <sight memory="0"/>
    <hearing memory="0"/>
    <proximity range="10"/>
    <react event="safe target"><nop/></react>
  </npctype>
  <safe_area id="room" pos="0,0,-5" radius="2"/>
  <npc id="keen" type="Keen"/>
  <player id="ann" pos="0,0,-5"/>
  <at time="0"><sound entity="ann"/></at>
  <at time="1"><noise source="ann" loudness="10"/></at>
  <at time="3"><switch id="room" on="no"/></at>
  <at time="4"><expect npc="keen" known="Seen=ann, Heard=ann, Near=ann"/></at>
  <always to="2.9" npc="keen" unknown="Seen, Heard, Near"/>
  <happened perceive="safe target" type="seen" source="ann" to="3"/>
  <never fault="*"/>
</scenario>
