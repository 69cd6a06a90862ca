<!-- A new threat of the same level redirects the monster, on its way or while it inspects, and the reaction is not
     played again. -->
<scenario duration="26">
  <load path="../../monsters"/>
  <npc id="m" type="nosalis"/>
  <npc id="watcher" type="nosalis" pos="100,0,0" vars="rest_time=60"/>
  <at time="1">
    <perceive npc="m" event="threat" type="alert" pos="0,0,-20"/>
    <perceive npc="watcher" event="threat" type="light_alert" pos="110,0,0"/>
  </at>
  <at time="2.8"><perceive npc="watcher" event="threat" type="light_alert" pos="90,0,0"/></at>
  <at time="4">
    <perceive npc="m" event="threat" type="alert" pos="10,0,-3"/>
    <expect npc="watcher" running="light_alert" heading="90"/>
  </at>
  <at time="10">
    <expect npc="m" near="10,0,-3" within="2.1" speed="0"/>
    <perceive npc="m" event="threat" type="alert" pos="10,0,12"/>
  </at>
  <eventually npc="m" near="10,0,12" within="2.1"/>
  <happened call="reaction" times="2"/>
  <happened npc="m" complete="alert" times="1"/>
  <never fault="*"/>
</scenario>
