<scenario duration="6">
  <npctype name="Walker" safe_areas="ignore">
    <var name="pace" value="2"/>
    <behavior name="walk" initial="10" completion_decay="-1">
      <moveto x="100" vel="pace" timeout="4.1"/>
      <moveto x="100" vel="8" ramp="1"/>
    </behavior>
    <trigger name="hurry" first="2.1"><set name="pace" value="3"/></trigger>
  </npctype>
  <npc id="ann" type="Walker"/>

  <at time="2.15"><expect npc="ann" speed="2"/></at>
  <at time="2.3"><expect npc="ann" speed="3"/></at>
  <at time="4.2"><expect npc="ann" speed="3.4..3.6"/></at>
  <never fault="*"/>
</scenario>
