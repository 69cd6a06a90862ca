<scenario duration="3">
  <npctype name="T" tags="us">
    <regard tag="us" standing="1"/>
    <regard tag="them" standing="-1"/>
    <behavior name="idle" initial="10" loop="yes"><wait duration="600"/></behavior>
    <react event="damage" weight="1"/>
    <react event="pick">
      <locate among="enemies" best="hate(it)" destination="First"/>
      <locate among="enemies" best="hate(it)" skip="2" destination="Third"/>
      <locate among="enemies" range="50" best="hate(it)" skip="1" destination="SecondNear"/>
      <locate among="enemies" destination="Nearest"/>
      <locate among="allies" range="40" best="-stat(it, 'hp')" destination="Patient"/>
      <locate among="allies, self" range="40" best="stat(it, 'hp')" destination="Fittest"/>
      <locate among="hostiles" range="40" destination="Foe"/>
      <locate among="enemies, hostiles" skip="3" destination="Fourth"/>
      <locate among="enemies, hostiles" skip="4" destination="Fifth"/>
    </react>
  </npctype>
  <npctype name="Other" tags="them"><behavior name="idle" initial="10" loop="yes"><wait duration="600"/></behavior></npctype>
  <npc id="a" type="T" hp="1000"/>
  <npc id="near" type="T" hp="80" pos="1,0,0"/>
  <npc id="weak" type="T" hp="20" pos="30,0,0"/>
  <npc id="far" type="T" hp="10" pos="60,0,0"/>
  <npc id="fallen" type="T" hp="5" pos="2,0,0"/>
  <npc id="foe" type="Other" pos="20,0,0"/>
  <player id="p1" pos="4,0,0"/><player id="p2" pos="90,0,0"/><player id="p3" pos="3,0,0" standing="-1"/>
  <at time="1">
    <strike entity="a" by="p1" damage="30"/><strike entity="a" by="p2" damage="20"/><strike entity="a" by="p3" damage="10"/>
    <kill entity="fallen"/>
  </at>
  <at time="2">
    <perceive npc="a" event="pick"/>
    <expect npc="a" unknown="Fifth"
            known="First=p1, Third=p3, SecondNear=p3, Nearest=p3, Patient=weak, Fittest=a, Foe=p3, Fourth=p2"/>
  </at>
  <never fault="*"/>
</scenario>
