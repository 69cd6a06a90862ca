<scenario duration="45" seed="1">
  <load path="../../herds"/>
  <npc id="deer" type="herd_deer" group="herd" count="12" spread="9"/>
  <player id="ann" pos="0,0,-45"/>
  <at time="2"><walk entity="ann" to="0,0,-20" speed="4"/></at>
  <at time="14"><expect npc="deer" running="fleeing" speed="3.." vars="pace=7, centre_max=6"/></at>
  <at time="19"><expect npc="deer" near="deer1" within="6" far="ann" beyond="45"/></at>
  <at time="45"><expect npc="deer" levels="suspicion=none" vars="pace=..3, centre_max=12"/></at>
  <!-- Once up through each state and once down, for each of the 12. -->
  <happened start="fleeing" times="12"/>
  <happened start="alarmed" times="24"/>
  <happened start="wary" times="24"/>
  <never fault="*"/>
</scenario>
