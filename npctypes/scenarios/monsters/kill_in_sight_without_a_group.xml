<!-- Of witnesses that have no group, too, only the first learns where the killer is. -->
<scenario duration="3">
  <load path="../../monsters"/>
  <character id="victim" pos="0,0,-6"/>
  <npc id="witness" type="nosalis" count="3" spread="2" vars="sight_fov=360"/>
  <player id="ann" pos="0,0,45"/>
  <at time="1"><kill entity="victim" by="ann"/></at>
  <always npc="witness" place="Threat" near="ann" hate="ann=1" count="1" from="1.5"/>
  <always npc="witness" place="Threat" near="victim" hate="" count="2" from="1.5"/>
  <never fault="*"/>
</scenario>
