<scenario duration="12">
  <load path="../../horror"/>
  <npc id="stalker" type="stalker"/>
  <player id="ann" pos="0,0,-10" hp="100"/>
  <at time="0.6"><expect npc="stalker" running="investigate" levels="awareness=suspicious"/></at>
  <at time="1.2"><expect npc="stalker" running="hunt" levels="awareness=alerted"/></at>
  <at time="3"><expect npc="stalker" speed="4.2"/></at>
  <!-- A blow takes 34, and the next comes 1.8 s later at the soonest. -->
  <always from="3.9" to="5.2" entity="ann" hp="66"/>
  <always from="6" to="7" entity="ann" hp="32"/>
  <happened hit="ann" times="3"/>
  <at time="12"><expect entity="ann" alive="no"/><expect npc="stalker" running="search"/></at>
  <never fault="*"/>
</scenario>
