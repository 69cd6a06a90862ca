<scenario duration="20">
  <npctype name="T">
    <var name="reach" value="2"/><var name="keep" value="0"/>
    <behavior name="idle" initial="10" loop="yes"><wait duration="600"/></behavior>
    <behavior name="fight" completion_decay="-1">
      <engage range="reach" keep="keep" vel="4" anim="run" stance="bold" attack_type="bite"/>
    </behavior>
    <react event="damage" weight="1" behavior="fight" absolute="100"/>
  </npctype>
  <wall from="5,0,-4" to="5,0,4"/>
  <npc id="a" type="T" vars="reach=25, keep=8"/>
  <player id="ann" pos="20,0,0"/>
  <at time="1"><strike entity="a" by="ann" damage="1"/></at>
  <at time="6"><expect npc="a" far="ann" beyond="12" speed="0"/></at>
  <happened hit="ann" to="6"/>
  <at time="8"><place entity="ann" pos="6,0,7"/></at>
  <at time="12"><expect npc="a" far="ann" beyond="8" speed="0"/></at>
  <happened hit="ann" from="12" times="7.."/>
  <never fault="*"/>
</scenario>
