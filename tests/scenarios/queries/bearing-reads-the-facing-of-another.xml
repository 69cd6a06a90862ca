<scenario duration="3">
  <npctype name="Rogue">
    <behavior name="idle" initial="10" loop="yes"><wait duration="600"/></behavior>
    <react event="damage" weight="1"/>
    <trigger name="backstab" while="enemies > 0" when="bearing(enemy, self) > 120"><talk text="stab" target="no"/></trigger>
  </npctype>
  <npc id="a" type="Rogue"/>
  <player id="ann" pos="0,0,2" heading="0"/>
  <at time="0.5"><strike entity="a" by="ann" damage="1"/></at>
  <at time="1"><place entity="ann" heading="90"/></at>
  <at time="2"><place entity="ann" heading="180"/></at>
  <happened say="stab" from="2" to="2.2"/>
  <never fault="*"/>
</scenario>
