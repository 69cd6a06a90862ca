<!-- A lying slave sleeps through a disturbance. It gets up for a light alert, lies down again after it, and stands
     when the game says so. -->
<scenario duration="10">
  <load path="../../monsters"/>
  <npc id="slave" type="slave" texts="pose=lying"/>
  <at time="1"><perceive npc="slave" event="threat" type="disturbed" pos="0,0,-9"/></at>
  <at time="2"><perceive npc="slave" event="threat" type="light_alert" pos="0,0,-9"/></at>
  <at time="8"><perceive npc="slave" event="slave_pose" type="standing"/></at>
  <never command="fright_began" to="1.9"/>
  <in_order npc="slave">
    <happened command="animate" containing="sleep"/>
    <happened command="fright_began"/>
    <happened animate="fright_from_lying"/>
    <happened animate="interest"/>
    <happened command="fright_ended"/>
    <happened command="animate" containing="sleep"/>
    <happened animate="get_up" from="8"/>
  </in_order>
  <never fault="*"/>
</scenario>
