<!-- R2. For 10 s, unless the reaction has `no_timeout`. -->
<scenario duration="12">
  <npctype name="Greeter">
    <behavior name="note"><wait duration="60"/></behavior>
    <react event="player nearby" behavior="note" delta="1"/>
    <react event="player adjacent" behavior="note" delta="10"/>
    <react event="player nearby" no_timeout="yes" behavior="note" delta="100"/>
    <react event="owner nearby" behavior="note" delta="1000"/>
  </npctype>
  <npc id="n" type="Greeter"/>
  <player id="ann" pos="200,0,0"/>
  <player id="bob" pos="200,0,0"/>
  <at time="1">
    <perceive npc="n" event="player nearby" source="ann"/>
    <perceive npc="n" event="owner nearby" source="ann"/>
    <expect npc="n" needs="note=1101"/>
  </at>
  <at time="10.9">
    <perceive npc="n" event="player nearby" source="ann"/>
    <perceive npc="n" event="owner nearby" source="ann"/>
    <expect npc="n" needs="note=1201"/>
    <perceive npc="n" event="player nearby" source="bob"/>
    <perceive npc="n" event="player adjacent" source="ann"/>
    <expect npc="n" needs="note=1312"/>
  </at>
  <at time="11"><perceive npc="n" event="player nearby" source="ann"/><expect npc="n" needs="note=1413"/></at>
  <never fault="*"/>
</scenario>
