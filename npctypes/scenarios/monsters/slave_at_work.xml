<!-- A slave drops its work at a light alert. A fright that grows is still one fright. -->
<scenario duration="9">
  <load path="../../monsters"/>
  <npctype name="Miner" parent="slave">
    <var name="uber_alert_time" value="3"/>
    <behavior name="dig" initial="200" loop="yes"><wait duration="30" anim="dig"/></behavior>
  </npctype>
  <npc id="slave" type="Miner"/>
  <at time="1">
    <perceive npc="slave" event="threat" type="light_alert" pos="0,0,-9"/>
    <expect npc="slave" running="light_alert"/>
  </at>
  <at time="2"><perceive npc="slave" event="threat" type="uber_alert" pos="0,0,-9"/></at>
  <in_order npc="slave">
    <happened command="fright_began"/>
    <happened interrupt="dig"/>
    <happened start="uber_alert"/>
    <happened command="fright_ended"/>
    <happened start="dig"/>
  </in_order>
  <happened command="fright_began, fright_ended" times="2"/>
  <never call="getting_up"/>
  <never fault="*"/>
</scenario>
