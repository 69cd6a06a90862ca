<!-- A twig snaps every 4 s, and suspicion swings from 0.2 to 0.3 and back, across the mark of `wary` at 0.25. -->
<scenario duration="60">
  <load path="../../herds"/>
  <npc id="doe" type="herd_deer" group="herd"/>
  <at time="1"><write group="herd" meters="suspicion=0.21"/></at>
  <at time="1" every="4" until="41"><noise pos="0,0,16.6667"/></at>
  <at time="6" every="4" until="42"><expect npc="doe" meters="suspicion=0.27.."/></at>
  <at time="5" every="4" until="41"><expect npc="doe" meters="suspicion=..0.23"/></at>
  <happened start="wary" times="1"/>
  <always npc="doe" running="wary" from="2" to="46"/>
  <always npc="doe" running="graze" from="49"/>
  <never fault="*"/>
</scenario>
