<scenario duration="5">
  <npctype name="parent">
    <behavior name="idle" initial="10" loop="yes"><wait duration="600"/></behavior>
    <behavior name="work" completion_decay="-1"><wait duration="600"/></behavior>
    <trigger name="bell" first="1" every="1" behavior="work" delta="5"><talk text="dong" target="no"/></trigger>
  </npctype>
  <npctype name="silent" parent="parent"><trigger name="bell"/></npctype>
  <npctype name="slow" parent="parent"><trigger name="bell" extend="yes" every="3" absolute="70"/></npctype>
  <npc id="parent" type="parent"/>
  <npc id="silent" type="silent"/>
  <npc id="slow" type="slow"/>
  <happened npc="parent" say="dong" times="5"/>
  <never npc="silent" say="dong"/>
  <happened npc="slow" say="dong" times="2"/>
  <at time="5"><expect npc="parent" needs="work=25"/><expect npc="slow" needs="work=70"/></at>
  <never fault="*"/>
</scenario>
