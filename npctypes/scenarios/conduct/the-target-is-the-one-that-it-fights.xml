<!-- Speech and spells follow the blows, after a taunt and when another is hated more. -->
<scenario duration="6">
  <npctype name="hexer">
    <behavior name="fight" when="enemies > 0"><melee/></behavior>
    <react event="damage" weight="1"/>
    <react event="taunt"/>
    <react event="hex"><talk text="A pox on $target" target="no"/></react>
  </npctype>
  <npc id="hag" type="hexer"/>
  <player id="ann" pos="1,0,0"/><player id="bob" pos="-1,0,0"/><player id="cyd" pos="0,0,1"/>

  <at time="1"><strike entity="hag" by="ann"/></at>
  <at time="2"><strike entity="hag" by="bob" damage="30"/></at>
  <at time="3"><perceive npc="hag" event="hex" source="ann"/></at>
  <at time="4"><perceive npc="hag" event="taunt" source="cyd"/><perceive npc="hag" event="hex" source="ann"/></at>

  <in_order><happened say="A pox on bob"/><happened say="A pox on cyd"/><happened hit="cyd"/></in_order>
  <never fault="*"/>
</scenario>
