<!-- A sitting slave takes fright from that pose and runs. It tells the game when the fright begins and ends, walks
     back, and sits again. -->
<scenario duration="18">
  <load path="../../monsters"/>
  <npc id="slave" type="slave" vars="alert_time=3"/>
  <at time="1"><perceive npc="slave" event="slave_pose" type="sitting"/></at>
  <at time="3"><perceive npc="slave" event="threat" type="alert" pos="0,0,-5"/></at>
  <in_order npc="slave">
    <happened animate="floor_sit_idle_0"/>
    <happened command="fright_began"/>
    <happened animate="fright_from_sitting"/>
    <happened animate="run"/>
    <happened command="fright_ended" from="7"/>
    <happened animate="walk"/>
    <happened animate="floor_sit_idle_0"/>
  </in_order>
  <happened command="fright_began, fright_ended" times="2"/>
  <at time="18"><expect npc="slave" near="0,0,0" within="0.5" vars="down=1"/></at>
  <never fault="*"/>
</scenario>
