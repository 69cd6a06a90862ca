<!-- Lurkers take a hole each, and one with none stays out. A threat brings one out before anything else, and it goes
     back afterwards. -->
<scenario duration="18">
  <load path="../../monsters"/>
  <location id="west" type="hole" pos="-3,0,0"/>
  <location id="east" type="hole" pos="6,0,0"/>
  <npc id="a" type="lurker" group="nest"/>
  <npc id="b" type="lurker" pos="0,0,1" group="nest"/>
  <npc id="c" type="lurker" pos="100,0,0" group="nest" vars="rest_time=60"/>
  <at time="6">
    <expect npc="a" near="west" vars="down=1"/>
    <expect npc="b" near="east" vars="down=1"/>
    <perceive npc="a" event="threat" type="alert" pos="-3,0,-6"/>
  </at>
  <in_order npc="a">
    <happened command="enter_hole"/>
    <happened start="alert"/>
    <happened command="leave_hole"/>
    <happened animate="interest"/>
    <happened complete="alert"/>
    <happened command="enter_hole"/>
  </in_order>
  <always npc="c" running="free"/>
  <never npc="c" command="enter_hole"/>
  <never fault="*"/>
</scenario>
