<scenario duration="5">
  <npctype name="Runner">
    <var name="braking" value="1"/>
    <behavior name="go" initial="10" completion_decay="-1"><moveto x="10" vel="4" settle="braking"/></behavior>
  </npctype>
  <npctype name="Slider">
    <behavior name="go" initial="10" completion_decay="-1"><move duration="3" vel="4" settle="1"/></behavior>
  </npctype>
  <npc id="soft" type="Runner"/>
  <npc id="hard" type="Runner" vars="braking=0"/>
  <npc id="slider" type="Slider"/>
  <always npc="soft, slider" to="2" speed="4"/>
  <at time="2.5"><expect npc="soft, slider" speed="1.5..2.5"/><expect npc="hard" speed="4"/></at>
  <eventually npc="soft" from="2.5" speed="0.1..1.2"/>
  <eventually npc="slider" from="2.5" speed="0.1..1.2"/>
  <at time="3.3"><expect npc="soft" near="10,0,0" within="0.05"/></at>
  <happened complete="go" times="3" to="3.3"/>
  <never fault="*"/>
</scenario>
