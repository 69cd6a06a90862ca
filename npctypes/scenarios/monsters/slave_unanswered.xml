<!-- A state that fails, here on an animation that the game never ends, still ends the fright and frees the gaze. -->
<scenario duration="4" command_timeout="2">
  <load path="../../monsters"/>
  <animation name="interest" duration="100"/>
  <npc id="slave" type="slave"/>
  <at time="0.5"><perceive npc="slave" event="threat" type="light_alert" pos="5,0,0"/></at>
  <in_order npc="slave">
    <happened fail="light_alert"/>
    <happened command="fright_ended"/>
  </in_order>
  <at time="4"><expect npc="slave" running="free" looking=""/></at>
  <never fault="*"/>
</scenario>
