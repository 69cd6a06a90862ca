<!-- N1. Neither rate applies in the other state. -->
<scenario duration="3">
  <npctype name="Drifter">
    <behavior name="work" initial="50" decay="2" growth="100"><wait duration="60"/></behavior>
    <behavior name="rest" initial="10" decay="100" growth="3"><wait duration="60"/></behavior>
  </npctype>
  <npc id="n" type="Drifter"/>
  <at time="0"><expect npc="n" needs="work=50, rest=10"/></at>
  <at time="2.5"><expect npc="n" running="work" needs="work=45, rest=17.5"/></at>
  <never fault="*"/>
</scenario>
