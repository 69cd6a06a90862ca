<!-- Walls and shut doors block sight; glass and open doors do not. -->
<scenario duration="4">
  <load path="types.xml"/>
  <wall from="-1,0,-3" to="1,0,-3"/>
  <wall from="3,0,-1" to="3,0,1" glass="yes"/>
  <door id="door" from="-1,0,3" to="1,0,3"/>
  <npc id="n" type="Witness"/>
  <player id="p" pos="0,0,-5"/>
  <at time="1"><expect npc="n" unknown="Seen"/><place entity="p" pos="5,0,0"/></at>
  <at time="2"><expect npc="n" known="Seen=p" place="Seen" near="5,0,0"/><place entity="p" pos="0,0,5"/></at>
  <at time="3"><expect npc="n" unknown="Seen"/><set_door door="door" state="open"/></at>
  <at time="4"><expect npc="n" known="Seen=p"/></at>
  <never fault="*"/>
</scenario>
