<!-- The barrel is nearer, but the crate moves. A crash behind it turns it round, and then it goes back to its watch. -->
<scenario duration="20">
  <load path="../../sentries"/>
  <npc id="guard" type="sentry"/>
  <object id="barrel" type="barrel" pos="0,0,-3"/>
  <object id="crate" type="crate" pos="-6,0,-8"/>
  <at time="4"><walk entity="crate" to="0,0,-8" speed="4"/></at>
  <always npc="guard" looking="" from="3" to="4"/>
  <eventually npc="guard" looking="crate" from="4" to="6"/>
  <always npc="guard" looking="" from="7" to="10"/>
  <at time="10"><noise pos="0,0,6" kind="crash"/></at>
  <at time="11.5"><expect npc="guard" running="distracted" heading="180"/></at>
  <at time="20"><expect npc="guard" running="guard" heading="0"/></at>
  <happened start="distracted" times="1"/>
  <never fault="*"/>
</scenario>
