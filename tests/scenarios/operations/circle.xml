<!-- A circle walks an arc from where the NPC stands. A positive angle lowers the heading. -->
<scenario duration="14">
  <npctype name="Round">
    <behavior name="act" initial="50" completion_decay="-1"><circle radius="2" vel="1" anim="walk"/></behavior>
  </npctype>
  <npc id="round" type="Round"/>

  <npctype name="Clockwise">
    <behavior name="act" initial="50" completion_decay="-1"><circle radius="2" angle="90" vel="1"/></behavior>
  </npctype>
  <npc id="clockwise" type="Clockwise"/>

  <npctype name="Anticlockwise">
    <behavior name="act" initial="50" completion_decay="-1"><circle radius="2" angle="-90" vel="1"/></behavior>
  </npctype>
  <npc id="anticlockwise" type="Anticlockwise"/>

  <npctype name="Timed">
    <behavior name="act" initial="50" completion_decay="-1"><circle radius="2" duration="3" ang_vel="10"/></behavior>
  </npctype>
  <npc id="timed" type="Timed"/>

  <at time="6.28"><expect npc="round" near="4,0,0" within="0.1"/></at>
  <at time="14">
    <expect npc="round" near="0,0,0" within="0.1"/>
    <expect npc="clockwise" near="2,0,-2" within="0.1" heading="269.9..270.1"/>
    <expect npc="anticlockwise" near="-2,0,-2" within="0.1" heading="89.9..90.1"/>
    <expect npc="timed" heading="330"/>
  </at>
  <happened npc="round" animate="walk"/>
  <happened npc="round" complete="act" from="12.56" to="12.57"/>
  <happened npc="timed" complete="act" from="3" to="3"/>
  <never fault="*"/>
</scenario>
