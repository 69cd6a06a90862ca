<scenario duration="8">
  <npctype name="parent">
    <behavior name="work" initial="10" completion_decay="-1">
      <call routine="twice" time="1"/>
      <call routine="rest"/>
      <call routine="sign_off"/>
    </behavior>
    <routine name="twice">
      <param name="time"/>
      <call routine="rest" time="2 * time"/>
      <!-- Its own `time` is still 1. -->
      <wait duration="time"/>
      <talk text="rested" target="no"/>
    </routine>
    <routine name="rest">
      <param name="time" default="0.5"/>
      <wait duration="time"/>
    </routine>
    <routine name="sign_off"><talk text="parent" target="no"/></routine>
  </npctype>
  <npctype name="child" parent="parent">
    <routine name="sign_off"><talk text="child" target="no"/></routine>
  </npctype>
  <npc id="a" type="parent"/>
  <npc id="b" type="child"/>
  <happened say="rested" from="3" to="3" times="2"/>
  <happened npc="a" say="parent" from="3.5" to="3.5"/>
  <happened npc="b" say="child" from="3.5" to="3.5"/>
  <never npc="b" say="parent"/>
</scenario>
