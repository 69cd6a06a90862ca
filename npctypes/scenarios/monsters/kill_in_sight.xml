<!-- Of three that see a kill, only the first knows the killer and goes for her. The others, and one that is told,
     go to the corpse, and their alarms do not turn the first back. -->
<scenario duration="4">
  <load path="../../monsters"/>
  <npc id="victim" type="nosalis" pos="0,0,-6" group="pack"/>
  <npc id="witness" type="nosalis" count="3" spread="2" group="pack" vars="sight_fov=360"/>
  <npc id="latecomer" type="nosalis" pos="0,0,-12" group="pack"/>
  <player id="ann" pos="0,0,36"/>
  <at time="1"><kill entity="victim" by="ann"/></at>
  <happened perceive="kill in sight" type="won" times="1"/>
  <happened perceive="kill in sight" type="lost" times="2"/>
  <happened npc="latecomer" perceive="identified" source="victim" from="2"/>
  <at time="2">
    <expect npc="witness" hate="ann=1" count="1"/>
    <expect npc="witness" hate="" count="2"/>
  </at>
  <always npc="witness, latecomer" running="uber_alert" from="1.5"/>
  <always npc="witness" place="Threat" near="ann" count="1" from="1.5"/>
  <always npc="witness, latecomer" place="Threat" near="victim" count="3" from="1.5"/>
  <never fault="*"/>
</scenario>
