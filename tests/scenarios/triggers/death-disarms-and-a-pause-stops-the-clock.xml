<scenario duration="20">
  <npctype name="T">
    <behavior name="idle" initial="10" loop="yes"><wait duration="600"/></behavior>
    <trigger name="bell" first="4"><talk text="dong" target="no"/></trigger>
  </npctype>
  <npc id="dead" type="T"/>
  <npc id="paused" type="T"/>
  <at time="2"><kill entity="dead"/><pause npc="paused"/></at>
  <at time="10"><revive entity="dead"/><unpause npc="paused"/></at>
  <happened npc="dead" say="dong" from="14" to="14.2"/>
  <happened npc="paused" say="dong" from="12" to="12"/>
  <happened say="dong" times="2"/>
  <never fault="*"/>
</scenario>
