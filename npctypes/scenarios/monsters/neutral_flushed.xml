<!-- A threat that comes to the lair flushes the rabbit out, and winds the timer up again. -->
<scenario duration="19">
  <load path="../../monsters"/>
  <location id="lair" type="lair" pos="0,0,5"/>
  <npc id="rabbit" type="rabbit"/>
  <at time="1"><perceive npc="rabbit" event="threat" type="alert" pos="0,0,-10"/></at>
  <at time="6">
    <expect npc="rabbit" near="lair"/>
    <perceive npc="rabbit" event="threat" type="alert" pos="0,0,2"/>
  </at>
  <at time="10"><expect npc="rabbit" far="lair" beyond="12"/></at>
  <happened complete="alert" from="17" times="1"/>
  <happened start="alert" times="1"/>
  <never fault="*"/>
</scenario>
