<!-- R2. With no `type` it takes any. -->
<scenario duration="25" clock="07:59">
  <npctype name="Picky">
    <behavior name="note"><wait duration="60"/></behavior>
    <react event="found" type="ore" behavior="note" delta="1"/>
    <react event="found" behavior="note" delta="10"/>
    <react event="offer" value="gold, 7" behavior="note" delta="100"/>
    <react event="time" value="8,0,,," behavior="note" delta="1000"/>
  </npctype>
  <npc id="n" type="Picky"/>
  <at time="1">
    <perceive npc="n" event="found" type="Ore"/>
    <perceive npc="n" event="found"/>
    <perceive npc="n" event="offer" type="tin" amount="6"/>
    <expect npc="n" needs="note=20"/>
    <perceive npc="n" event="found" type="ore"/>
    <perceive npc="n" event="offer" type="gold"/>
    <perceive npc="n" event="offer" type="tin" amount="7"/>
    <expect npc="n" needs="note=231"/>
  </at>
  <happened perceive="time" times="1"/>
  <happened perceive="time" from="10" to="10"/>
  <never fault="*"/>
</scenario>
