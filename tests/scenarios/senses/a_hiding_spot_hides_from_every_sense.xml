<scenario duration="7">
  <npctype name="Keen">
    <sight notice="5" notice_through_walls="yes" memory="0"/>
    <hearing memory="0"/>
    <proximity range="5"/>
    <watched/>
  </npctype>
  <hiding_spot id="locker" pos="0,0,-3" heading="180"/>
  <npc id="keen" type="Keen"/>
  <player id="ann" pos="0,0,-2" heading="180"/>
  <at time="0"><sound entity="ann" kind="panting"/></at>
  <at time="1"><expect npc="keen" known="Seen=ann, Heard=ann, Near=ann, Watcher=ann"/><hide entity="ann" in="locker"/></at>
  <at time="2"><sound entity="ann" volume="0"/><walk entity="ann" to="4,0,-3" speed="4"/></at>
  <at time="5"><unhide entity="ann"/><place entity="ann" pos="0,0,-2" heading="180"/></at>
  <at time="6"><expect npc="keen" known="Seen=ann, Near=ann, Watcher=ann"/></at>
  <always from="1.5" to="4.9" npc="keen" unknown="Seen, Heard, Near, Watcher"/>
  <never fault="*"/>
</scenario>
