<scenario duration="4">
  <load path="../../herds"/>
  <npc id="deer" type="herd_deer" group="herd" count="3" spread="4"/>
  <player id="ann" pos="0,0,50"/>
  <at time="1"><strike entity="deer2" by="ann"/></at>
  <always npc="deer" running="fleeing" from="1.2"/>
  <at time="4"><expect npc="deer" far="ann" beyond="58"/></at>
  <never fault="*"/>
</scenario>
