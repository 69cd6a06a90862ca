<!-- The scenario does something every second, and the toad has a long trace of its own. -->
<scenario duration="900" step="0.5">
  <npctype name="Toad">
    <behavior name="sit" initial="1" loop="yes"><talk text="croak" target="no"/><wait duration="2"/></behavior>
    <behavior name="hop" completion_decay="-1"><wait duration="5"/></behavior>
    <react event="splash" behavior="hop"/>
    <react event="ripple"/>
  </npctype>
  <npc id="toad" type="Toad"/>
  <player id="ann" pos="3,0,0"/>
  <at time="1"><perceive npc="toad" event="splash"/></at>
  <at time="2" every="1"><set entity="ann" gaze="45"/></at>
  <at time="301"><perceive npc="toad" event="ripple"/></at>
  <at time="801"><kill entity="toad"/></at>
</scenario>
