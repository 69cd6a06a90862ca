<!-- A leader in a pen, and a follower in another. Neither keeps trying to get out. -->
<scenario duration="200" step="0.5">
  <wall from="-3,0,-3" via="3,0,-3; 3,0,3; -3,0,3" to="-3,0,-3"/>
  <wall from="77,0,-3" via="83,0,-3; 83,0,3; 77,0,3" to="77,0,-3"/>
  <npc id="ram" type="herd_sheep" group="flock"/>
  <npc id="ewe" type="herd_sheep" group="flock" pos="80,0,0"/>

  <happened npc="ram" command="move_to" times="6.."/>
  <happened npc="ewe" command="move_to" times="6.."/>
  <never start="return"/>
  <never fault="*"/>
</scenario>
