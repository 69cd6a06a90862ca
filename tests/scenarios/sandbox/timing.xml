<!-- Animations and a game's own operations last as long as the scenario says. -->
<scenario duration="12" command_timeout="5">
  <operation name="knit" timed="yes"/>
  <operation name="beg" timed="yes"/>
  <operation name="sulk" timed="yes"/>
  <npctype name="Actor">
    <behavior name="show" initial="1" completion_decay="-1">
      <animate name="bow"/><animate name="wave"/><knit/><try><beg/></try><sulk/>
    </behavior>
  </npctype>
  <animation name="bow" duration="2.5"/>
  <answer operation="beg" outcome="refused" after="0.5"/>
  <answer operation="sulk" outcome="never"/>
  <npc id="n" type="Actor"/>
  <in_order npc="n">
    <happened animate="wave" from="2.5" to="2.5"/>
    <happened command="knit" from="3.5" to="3.5"/>
    <happened command="beg" from="4.5" to="4.5"/>
    <happened command="sulk" from="5" to="5"/>
    <happened fail="show" from="10" to="10"/>
  </in_order>
  <never fault="*"/>
</scenario>
