<scenario duration="12">
  <npctype name="T">
    <var name="reach" value="2"/><var name="keep" value="0"/>
    <behavior name="idle" initial="10" loop="yes"><wait duration="600"/></behavior>
    <behavior name="fight" completion_decay="-1">
      <engage range="reach" keep="keep" vel="4" anim="run" stance="bold" attack_type="bite"/>
    </behavior>
    <react event="damage" weight="1" behavior="fight" absolute="100"/>
  </npctype>
  <unwalkable from="10,0,-10" to="30,0,10"/>
  <npc id="a" type="T"/>
  <npc id="archer" type="T" vars="reach=15" pos="-5,0,0"/>
  <player id="ann" pos="20,0,0"/><player id="bob" pos="-10,0,0" hp="20"/>
  <at time="1"><strike entity="a, archer" by="ann" damage="50"/><strike entity="a" by="bob" damage="1"/></at>
  <happened npc="a" hit="bob" times="2"/>
  <happened npc="a" fail="fight" times="1"/>
  <happened npc="archer" hit="ann"/>
  <never npc="archer" fail="fight"/>
  <never fault="*"/>
</scenario>
