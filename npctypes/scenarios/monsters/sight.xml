<!-- With no word from the game, a monster that sees a player come closer goes through every state, and attacks. -->
<scenario duration="16">
  <load path="../../monsters"/>
  <npc id="m" type="nosalis"/>
  <player id="ann" pos="6,0,-27" crouching="yes"/>
  <at time="0"><walk entity="ann" to="0,0,-12" speed="1.5"/></at>
  <in_order npc="m">
    <happened perceive="threat" type="disturbed"/>
    <happened start="light_alert"/>
    <happened start="alert"/>
    <happened start="uber_alert"/>
    <happened start="danger"/>
    <happened hit="ann"/>
  </in_order>
  <never fault="*"/>
</scenario>
