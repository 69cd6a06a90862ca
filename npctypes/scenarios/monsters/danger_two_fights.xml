<!-- A monster between two fights runs to one of them, and does not dither. A fighter that sees two players calls it
     only to its enemy. -->
<scenario duration="12">
  <load path="../../monsters"/>
  <npc id="west" type="nosalis" pos="-40,0,0" group="pack"/>
  <npc id="east" type="nosalis" pos="40,0,0" group="pack"/>
  <npc id="mate" type="nosalis" group="pack" vars="own_senses=0"/>
  <player id="ann" pos="-40,0,-2"/>
  <player id="bob" pos="40,0,-2.4"/>
  <player id="cat" pos="41,0,-1"/>
  <at time="0.5"><strike entity="west" by="ann"/></at>
  <at time="1"><strike entity="east" by="bob"/></at>
  <always npc="mate" place="Threat" near="bob" within="0.1" from="1.2"/>
  <happened npc="mate" perceive="threat" times="5..8"/>
  <at time="12"><expect npc="mate" near="bob" within="3"/></at>
  <never fault="*"/>
</scenario>
