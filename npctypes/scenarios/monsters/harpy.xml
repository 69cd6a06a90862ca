<!-- The harpy flies into a pen that a nosalis has no path into. -->
<scenario duration="8">
  <load path="../../monsters"/>
  <wall from="-5,0,-10" via="5,0,-10; 5,0,-20; -5,0,-20" to="-5,0,-10"/>
  <npc id="harpy" type="harpy"/>
  <npc id="nosalis" type="nosalis" pos="2,0,0"/>
  <at time="0.5"><perceive npc="harpy, nosalis" event="threat" type="alert" pos="0,0,-15"/></at>
  <happened npc="harpy" animate="fly"/>
  <eventually npc="harpy" near="0,0,-15" within="2.1"/>
  <never npc="nosalis" command="move_to"/>
  <never fault="*"/>
</scenario>
