<!-- A glimpse, a noise in the same moment, and a later noise. Each feeds the one meter. -->
<scenario duration="9">
  <load path="../../horror"/>
  <npctype name="Rooted" parent="aware">
    <behavior name="note" initial="1" loop="yes">
      <wait duration="0.1"/>
      <try><locate obj="point" around="source(awareness)" range="0" destination="Last"/></try>
    </behavior>
  </npctype>
  <npc id="rooted" type="Rooted"/>
  <player id="ann" pos="0,0,-10"/>
  <at time="0"><noise pos="5,0,0"/></at>
  <at time="0.25"><set entity="ann" hidden="yes"/></at>
  <at time="1"><expect npc="rooted" meters="awareness=0.75" levels="awareness=suspicious" place="Last" near="0,0,-10"/></at>
  <at time="1.5"><noise pos="-5,0,0"/></at>
  <at time="2"><expect npc="rooted" meters="awareness=1" levels="awareness=alerted" place="Last" near="-5,0,0"/></at>
  <!-- It drains at 0.25 a second, and leaves each level well below where it entered. -->
  <at time="4.25"><expect npc="rooted" meters="awareness=0.55..0.65" levels="awareness=alerted"/></at>
  <at time="5.75"><expect npc="rooted" meters="awareness=0.15..0.28" levels="awareness=suspicious"/></at>
  <at time="7"><expect npc="rooted" meters="awareness=0" levels="awareness=none"/></at>
  <never fault="*"/>
</scenario>
