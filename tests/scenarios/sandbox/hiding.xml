<!-- A hiding spot hides a player, who comes out where it went in. -->
<scenario duration="3">
  <load path="types.xml"/>
  <npc id="n" type="Witness"/>
  <player id="p" pos="0,0,-5"/>
  <hiding_spot id="locker" pos="1,0,-5"/>
  <at time="1"><expect npc="n" known="Seen"/><hide entity="p" in="locker"/></at>
  <at time="2"><expect npc="n" unknown="Seen"/><expect entity="p" near="locker" within="0"/><unhide entity="p"/></at>
  <at time="3"><expect npc="n" place="Seen" near="0,0,-5" within="0"/></at>
  <never fault="*"/>
</scenario>
