<!-- In uber alert a rabbit takes the lair that is not toward the threat, and a snake takes cover. A rat that the
     designer has told to run ignores the lair. All stay until the timer ends. -->
<scenario duration="18">
  <load path="../../monsters"/>
  <location id="near_lair" type="lair" pos="0,0,-6"/>
  <location id="far_lair" type="lair" pos="10,0,5"/>
  <location id="rock" type="cover" pos="-5,0,3"/>
  <npc id="rabbit" type="rabbit"/>
  <npc id="snake" type="snake"/>
  <npc id="rat" type="rat" texts="shelter="/>
  <at time="1"><perceive npc="rabbit, snake, rat" event="threat" type="uber_alert" pos="0,0,-10"/></at>
  <always npc="rabbit" running="uber_alert" near="far_lair" from="5" to="16"/>
  <always npc="snake" running="uber_alert" near="rock" from="5" to="16"/>
  <happened npc="rabbit" animate="hide"/>
  <at time="16"><expect npc="rat" far="0,0,-10" beyond="50"/></at>
  <happened complete="uber_alert" from="17" times="3"/>
  <never fault="*"/>
</scenario>
