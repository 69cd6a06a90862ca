<!-- The eyes reach 155 degrees to each side. -->
<scenario duration="8">
  <load path="../../herds"/>
  <player id="ann" pos="0,0,-8"/>
  <npc id="right_154" type="herd_deer" heading="154"/>
  <npc id="left_154" type="herd_deer" heading="206"/>
  <npc id="right_156" type="herd_deer" heading="156"/>
  <npc id="left_156" type="herd_deer" heading="204"/>
  <npc id="behind" type="herd_deer" heading="180"/>
  <at time="2"><expect npc="right_154, left_154" meters="suspicion=0.236"/></at>
  <always npc="right_156, left_156, behind" meters="suspicion=0..0.0001" to="4"/>

  <at time="4"><set entity="ann" crouching="yes"/><walk entity="ann" to="0,0,-5"/></at>
  <always npc="behind" meters="suspicion=0..0.0001" to="6"/>

  <at time="6"><set entity="ann" crouching="no"/><walk entity="ann" to="0,0,-2"/></at>
  <happened npc="behind" perceive="heard" from="6"/>
  <at time="8"><expect npc="behind" meters="suspicion=0.1.."/></at>
  <never npc="behind" perceive="seen"/>
  <never fault="*"/>
</scenario>
