<scenario duration="8">
  <npctype name="Owl">
    <sight fov="40" neck="170" memory="0" interval="0.1"/>
    <react event="identified"><look at="Seen"/></react>
    <react event="enough"><look/></react>
  </npctype>
  <npc id="owl" type="Owl"/>
  <player id="ann" pos="0,0,-8"/>
  <at time="1"><walk entity="ann" to="8,0,0" speed="3"/></at>
  <at time="6"><expect npc="owl" known="Seen=ann" looking="ann" heading="0"/><perceive npc="owl" event="enough"/></at>
  <at time="7"><expect npc="owl" unknown="Seen" looking=""/></at>
  <never fault="*"/>
</scenario>
