<scenario duration="4" light="0">
  <npctype name="Mine">
    <proximity range="3"/>
    <react event="near"><nop/></react>
    <react event="clear"><nop/></react>
  </npctype>
  <wall from="-5,0,0.5" to="5,0,0.5"/>
  <npc id="mine" type="Mine"/>
  <player id="ann" pos="0,0,3.1"/>
  <player id="bob" pos="9,0,0"/>
  <at time="1"><expect npc="mine" unknown="Near"/><place entity="ann" pos="0,0,2.9"/></at>
  <at time="2"><expect npc="mine" known="Near=ann"/><place entity="bob" pos="1,0,0"/></at>
  <at time="3"><expect npc="mine" known="Near=bob"/><place entity="ann, bob" pos="9,0,0"/></at>
  <happened perceive="near" times="2"/>
  <happened perceive="clear" times="1" from="3"/>
  <never fault="*"/>
</scenario>
