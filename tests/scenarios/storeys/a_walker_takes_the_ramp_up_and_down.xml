<!-- It goes round the low end of the ramp, climbs at its own speed, and finds no path to a floor with no ramp. -->
<scenario duration="50">
  <load path="../sandbox/types.xml"/>
  <floor from="-30,0,-30" to="30,0,30"/>
  <floor from="-5,5,-5" to="5,5,5"/>
  <ramp from="17,0,0" to="5,5,0" width="2"/>
  <floor from="-5,9,-5" to="5,9,5"/>
  <region id="under_the_foot" from="14,0,-0.9" to="15.5,0,0.9" height="0.2"/>
  <npc id="n" type="Walker"/>
  <at time="0"><perceive npc="n" event="go" pos="1,5,0"/></at>
  <eventually npc="n" to="20" near="11,2.5,0" within="0.7" speed="2"/>
  <at time="20"><expect npc="n" near="1,5,0" within="0.01"/><perceive npc="n" event="go" pos="0,9,1"/></at>
  <happened npc="n" fail="go" containing="no path" from="20" to="21"/>
  <at time="25"><perceive npc="n" event="go" pos="0,0,0"/></at>
  <at time="50"><expect npc="n" near="0,0,0" within="0.01"/></at>
  <always npc="n" outside="under_the_foot"/>
  <never fault="*"/>
</scenario>
