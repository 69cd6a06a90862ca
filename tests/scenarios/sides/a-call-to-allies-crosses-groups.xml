<scenario duration="2">
  <npctype name="watch" tags="watch">
    <regard tag="watch" standing="1"/>
    <behavior name="idle" initial="10" loop="yes"><wait duration="600"/></behavior>
    <react event="call"><percept event="to arms" target="allies" range="20"/></react>
    <react event="to arms"/>
  </npctype>
  <npctype name="stranger"><behavior name="idle" initial="10" loop="yes"><wait duration="600"/></behavior><react event="to arms"/></npctype>
  <npc id="a" type="watch" group="north"/>
  <npc id="mate" type="stranger" group="north" pos="1,0,0"/>
  <npc id="other" type="watch" group="south" pos="15,0,0"/>
  <npc id="far" type="watch" pos="25,0,0"/>
  <npc id="stranger" type="stranger" pos="2,0,0"/>
  <at time="1"><perceive npc="a" event="call"/></at>
  <happened npc="mate" perceive="to arms" times="1"/>
  <happened npc="other" perceive="to arms" times="1"/>
  <never npc="a, far, stranger" perceive="to arms"/>
  <never fault="*"/>
</scenario>
