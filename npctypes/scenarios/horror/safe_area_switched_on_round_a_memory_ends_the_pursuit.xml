<!-- Both see Ann, who hides. Then the spot where she was becomes safe. -->
<scenario duration="13">
  <load path="../../horror"/>
  <safe_area id="room" pos="0,0,-18" radius="5" on="no"/>
  <hiding_spot id="locker" pos="100,0,0"/>
  <npc id="stalker" type="stalker"/>
  <npc id="angel" type="weeping_angel" pos="2,0,5"/>
  <player id="ann" pos="0,0,-18"/>
  <at time="1.6"><hide entity="ann" in="locker"/></at>
  <at time="2"><expect npc="stalker, angel" running="hunt" known="Seen=ann"/><switch id="room" on="yes"/></at>
  <always from="2.3" npc="stalker, angel" unknown="Seen" outside="room"/>
  <always from="2.3" npc="angel" running="lurk"/>
  <!-- The stalker searches the ground that it can reach, and does not just stand. -->
  <always from="3.5" npc="stalker" running="search"/>
  <happened npc="stalker" command="move_to" from="3.5" times="3.."/>
  <never fault="*"/>
</scenario>
