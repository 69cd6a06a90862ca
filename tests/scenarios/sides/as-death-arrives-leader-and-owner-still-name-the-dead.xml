<scenario duration="3">
  <npctype name="T">
    <behavior name="idle" initial="10" loop="yes"><wait duration="600"/></behavior>
    <react event="death" condition="same(perception, leader)"><talk text="my leader" target="no"/></react>
    <react event="death" condition="same(perception, owner)"><talk text="my owner" target="no"/></react>
    <react event="ask" condition="is_leader"><talk text="I lead" target="no"/></react>
  </npctype>
  <npc id="chief" type="T" group="g"/>
  <npc id="heir" type="T" group="g" pos="2,0,0"/>
  <npc id="third" type="T" group="g" pos="4,0,0"/>
  <npc id="follower" type="T" leader="chief"/>
  <npc id="pet" type="T" owner="chief"/>
  <at time="1"><kill entity="chief"/></at>
  <at time="2"><perceive npc="heir, third" event="ask"/></at>
  <happened npc="heir, third, follower" say="my leader" times="3"/>
  <happened npc="pet" say="my owner" times="1"/>
  <happened npc="heir" say="I lead"/>
  <never npc="third" say="I lead"/>
  <never fault="*"/>
</scenario>
