<!-- A dead member resurrects in its group's home, and `delete_npc` takes an NPC out of the world. -->
<scenario duration="4">
  <group id="clan" home="50,0,0" radius="3"/>

  <npctype name="Phoenix">
    <behavior name="rise" when_dead="yes"><resurrect/></behavior>
    <react event="tribe:resurrect" behavior="rise" when_dead="yes"/>
  </npctype>
  <npc id="phoenix" type="Phoenix" group="clan"/>

  <npctype name="Mayfly">
    <behavior name="act" initial="50" completion_decay="-1">
      <wait duration="1"/>
      <delete_npc/>
    </behavior>
  </npctype>
  <npc id="mayfly" type="Mayfly"/>

  <at time="1"><kill entity="phoenix"/></at>
  <at time="2"><expect entity="phoenix" alive="no"/><perceive npc="phoenix" event="tribe:resurrect"/></at>
  <at time="3"><expect entity="phoenix" alive="yes" near="50,0,0" within="3"/><expect entity="mayfly" present="no"/></at>
  <never fault="*"/>
</scenario>
