<!-- Each cue is carried out and reported. A new one replaces the one under way, and one that cannot be done is
     reported as failed. -->
<scenario duration="16">
  <load path="../../monsters"/>
  <unwalkable pos="50,0,0" radius="5"/>
  <npc id="bear" type="grizly"/>
  <player id="ann" pos="0,0,10" hp="20"/>
  <at time="1"><perceive npc="bear" event="cue" type="walk" pos="0,0,-3"/></at>
  <at time="3">
    <expect npc="bear" running="free" near="0,0,-3"/>
    <perceive npc="bear" event="cue" type="face" source="ann"/>
  </at>
  <at time="4">
    <expect npc="bear" heading="180"/>
    <perceive npc="bear" event="cue" type="rear_up"/>
  </at>
  <at time="6"><perceive npc="bear" event="cue" type="run" pos="-40,0,-3"/></at>
  <at time="7">
    <expect npc="bear" speed="5.2"/>
    <perceive npc="bear" event="cue" type="stop"/>
  </at>
  <at time="8">
    <expect npc="bear" running="free" speed="0"/>
    <perceive npc="bear" event="cue" type="run" pos="50,0,0"/>
  </at>
  <at time="9"><perceive npc="bear" event="cue" type="attack" source="ann"/></at>
  <at time="16">
    <expect entity="ann" alive="no"/>
    <expect npc="bear" running="free"/>
  </at>
  <happened animate="rear_up"/>
  <happened command="cue_ended" containing="done" times="5"/>
  <happened command="cue_ended" containing="failed" from="8" to="8.5" times="1"/>
  <never fault="*"/>
</scenario>
