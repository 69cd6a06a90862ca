<scenario duration="12">
  <npctype name="T">
    <var name="reach" value="2"/><var name="keep" value="0"/>
    <behavior name="idle" initial="10" loop="yes"><wait duration="600"/></behavior>
    <behavior name="fight" completion_decay="-1">
      <engage range="reach" keep="keep" vel="4" anim="run" stance="bold" attack_type="bite"/>
    </behavior>
    <react event="damage" weight="1" behavior="fight" absolute="100"/>
  </npctype>
  <npc id="a" type="T"/>
  <player id="ann" pos="1,0,0"/>
  <at time="1"><strike entity="a" by="ann" damage="1"/><walk entity="ann" to="100,0,0" speed="3"/></at>
  <happened hit="ann" times="9.."/>
  <never fault="*"/>
</scenario>
