<scenario duration="12">
  <npctype name="Crawler">
    <step label="vent" routine="squeeze"/>
    <routine name="squeeze"><animate name="unscrew" toward="Step"/><open_door door="Step"/></routine>
    <behavior name="cross" initial="1" completion_decay="-1"><moveto x="8" vel="2"/></behavior>
  </npctype>
  <load path="../../../npctypes/horror/doors.xml"/>
  <bounds from="-2,0,-8" to="10,0,8"/>
  <wall from="4,0,-9" to="4,0,-1"/>
  <door id="gate" label="gate" from="4,0,-1" to="4,0,1"/>
  <wall from="4,0,1" to="4,0,3"/>
  <door id="vent" label="vent" from="4,0,3" to="4,0,5"/>
  <wall from="4,0,5" to="4,0,9"/>
  <npc id="crawler" type="Crawler"/>
  <in_order><happened call="squeeze"/><happened animate="unscrew"/><happened complete="cross"/></in_order>
  <at time="12">
    <expect npc="crawler" near="8,0,0"/>
    <expect entity="vent" state="open"/>
    <!-- It has no routine for a gate, so it went round. -->
    <expect entity="gate" state="closed"/>
  </at>
  <never fault="*"/>
</scenario>
