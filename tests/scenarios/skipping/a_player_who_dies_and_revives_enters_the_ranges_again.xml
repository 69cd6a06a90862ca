<scenario duration="3">
  <npctype name="Greeter"><react event="player adjacent" no_timeout="yes"/></npctype>
  <npc id="gil" type="Greeter"/>
  <player id="ann" pos="1,0,0"/>

  <at time="1"><kill entity="ann"/></at>
  <at time="2"><revive entity="ann"/></at>
  <happened perceive="player adjacent" times="2"/>
</scenario>
