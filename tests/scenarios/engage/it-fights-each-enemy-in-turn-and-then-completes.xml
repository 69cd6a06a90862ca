<scenario duration="20">
  <npctype name="T">
    <var name="reach" value="2"/><var name="keep" value="0"/>
    <behavior name="idle" initial="10" loop="yes"><wait duration="600"/></behavior>
    <behavior name="fight" completion_decay="-1">
      <engage range="reach" keep="keep" vel="4" anim="run" stance="bold" attack_type="bite"/>
    </behavior>
    <react event="damage" weight="1" behavior="fight" absolute="100"/>
  </npctype>
  <npc id="a" type="T"/>
  <player id="ann" pos="10,0,0" hp="20"/><player id="bob" pos="-10,0,0" hp="20"/>
  <at time="1"><strike entity="a" by="bob" damage="1"/><strike entity="a" by="ann" damage="5"/></at>
  <at time="2"><expect npc="a" target="ann"/></at>
  <in_order><happened hit="ann"/><happened hit="ann"/><happened hit="bob"/><happened hit="bob"/><happened complete="fight"/></in_order>
  <happened start="fight" times="1"/>
  <never fail="fight"/>
  <never fault="*"/>
</scenario>
