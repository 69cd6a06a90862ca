<!-- With nowhere to run, it cowers. -->
<scenario duration="5">
  <load path="../../monsters"/>
  <bounds from="-2,0,-2" to="2,0,2"/>
  <npc id="deer" type="deer" vars="alert_time=2"/>
  <at time="1"><perceive npc="deer" event="threat" type="alert" pos="0,0,-5"/></at>
  <happened animate="cower"/>
  <happened complete="alert"/>
  <never fault="*"/>
</scenario>
