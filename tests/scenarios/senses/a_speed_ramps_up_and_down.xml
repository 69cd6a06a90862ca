<scenario duration="8">
  <npctype name="Lunger">
    <behavior name="lunge" initial="1" completion_decay="-1">
      <moveto x="100" vel="6" ramp="2" timeout="4"/>
      <moveto x="100" vel="1" ramp="2"/>
    </behavior>
  </npctype>
  <npc id="lunger" type="Lunger"/>
  <at time="0.15"><expect npc="lunger" speed="0.1..0.7"/></at>
  <at time="0.95"><expect npc="lunger" speed="2.7..3.3"/></at>
  <at time="2.5"><expect npc="lunger" speed="6"/></at>
  <at time="4.95"><expect npc="lunger" speed="3.2..3.8"/></at>
  <at time="6.5"><expect npc="lunger" speed="1"/></at>
  <never fault="*"/>
</scenario>
