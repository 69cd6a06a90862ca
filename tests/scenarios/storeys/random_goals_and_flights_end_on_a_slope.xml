<!-- A goal that hung in the air would have no path. -->
<scenario duration="60">
  <npctype name="Goat">
    <behavior name="roam" initial="1" loop="yes"><locate obj="point" range="12"/><navigate vel="4"/></behavior>
    <behavior name="flee" completion_decay="-1"><navigate away_from="perception" distance="12" vel="4"/></behavior>
    <react event="boo" behavior="flee"/>
  </npctype>
  <floor from="-60,-30,-60" to="-50,-30,60"/>
  <ramp from="-50,-30,0" to="50,30,0" width="120"/>
  <floor from="50,30,-60" to="60,30,60"/>
  <npc id="goat" type="Goat" count="4"/>
  <at time="0"><perceive npc="goat" event="boo" pos="-1,-0.6,0"/></at>
  <happened complete="flee" times="4"/>
  <happened command="move_to" times="40.."/>
  <never fail="*"/>
  <never fault="*"/>
</scenario>
