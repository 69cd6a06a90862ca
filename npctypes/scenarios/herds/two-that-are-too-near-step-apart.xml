<scenario duration="9">
  <load path="../../herds"/>
  <npc id="stag" type="herd_deer" group="herd"/>
  <npc id="by_the_leader" type="herd_deer" group="herd" pos="-1.8,0,0"/>
  <npc id="twin" type="herd_deer" group="herd" pos="5,0,0" count="2"/>
  <always npc="twin1" far="twin2" beyond="1.5" from="5"/>
  <always npc="by_the_leader" far="stag" beyond="2" from="2"/>
  <always npc="stag" near="0,0,0" within="0.01"/>
  <never start="step_apart" from="5"/>
  <never fault="*"/>
</scenario>
