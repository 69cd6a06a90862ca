<!-- The worked example: her own cue roars, charges to where the player stood, and staggers. Other monsters hear the
     roar. -->
<scenario duration="10">
  <load path="../../monsters"/>
  <npc id="mother" type="big_mother"/>
  <npc id="rat" type="rat" pos="30,0,0" vars="uber_alert_time=2"/>
  <player id="ann" pos="-16,0,0"/>
  <at time="1"><perceive npc="mother" event="cue" type="charge" source="ann"/></at>
  <at time="2.5"><walk entity="ann" to="-16,0,8" speed="4"/></at>
  <at time="5"><expect npc="mother" near="-16,0,0" running="perform"/></at>
  <at time="8"><perceive npc="mother" event="cue" type="howl"/></at>
  <in_order npc="mother">
    <happened animate="roar"/>
    <happened animate="charge"/>
    <happened animate="stagger"/>
    <happened command="cue_ended" containing="charge"/>
    <happened animate="howl"/>
  </in_order>
  <happened npc="rat" start="uber_alert"/>
  <never fault="*"/>
</scenario>
