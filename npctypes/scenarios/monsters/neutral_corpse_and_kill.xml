<!-- A rabbit that finds a corpse runs from the corpse. Of two that see the kill, only the first knows the killer
     and runs from her. -->
<scenario duration="5">
  <load path="../../monsters"/>
  <character id="victim" pos="0,0,-5"/>
  <player id="ann" pos="40,0,0"/>
  <npc id="witness" type="rabbit" count="2" spread="1" group="warren"/>
  <at time="0.5"><kill entity="victim" by="ann"/></at>
  <at time="1.5">
    <expect npc="witness" running="uber_alert" place="Threat" near="ann" count="1"/>
    <expect npc="witness" running="uber_alert" place="Threat" near="victim" count="1"/>
    <expect npc="witness" hate="ann=1" count="1"/>
  </at>
  <at time="2"><npc id="finder" type="rabbit"/></at>
  <at time="5">
    <expect npc="witness" far="ann" beyond="52" count="1"/>
    <expect npc="witness" far="victim" beyond="14"/>
    <expect npc="finder" running="uber_alert" hate="" far="victim" beyond="14"/>
  </at>
  <never fault="*"/>
</scenario>
