<!-- Ann is inside the leash, so it goes to look. Bob is beyond it, so it takes cover. A comrade's stray blow is forgiven. -->
<scenario duration="12">
  <load path="../../sentries"/>
  <wall from="92,0,3" to="99,0,3"/>
  <npc id="west" type="sentry"/>
  <npc id="east" type="sentry" pos="100,0,0"/>
  <npc id="mate" type="sentry" pos="200,0,0" group="watch" count="2" spread="1"/>
  <player id="ann" pos="0,0,-27"/>
  <player id="bob" pos="100,0,-45"/>
  <at time="1"><strike entity="west" by="ann"/><strike entity="east" by="bob"/><strike entity="mate1" by="mate2"/></at>
  <happened npc="west" hit="ann"/>
  <eventually npc="east" far="100,0,0" beyond="2.9"/>
  <always npc="east" far="bob" beyond="44"/>
  <always npc="mate" running="guard" hate=""/>
  <never fault="*"/>
</scenario>
