<scenario duration="2">
  <npctype name="base" tags="old">
    <var name="truce" value="0"/>
    <var name="sum" value="0"/><var name="foe" value="0"/><var name="ally" value="0"/><var name="tagged" value="0"/>
    <regard tag="old" standing="if(truce, 0, -10)"/>
    <regard tag="new" standing="100"/>
    <behavior name="idle" initial="10" loop="yes"><wait duration="600"/></behavior>
    <react event="judge">
      <set name="sum" value="standing(perception)"/>
      <set name="foe" value="hostile(perception)"/>
      <set name="ally" value="friendly(perception)"/>
      <set name="tagged" value="is(perception, 'old') + 2 * is(perception, 'new')"/>
    </react>
  </npctype>
  <npctype name="child" parent="base" tags="new"><regard tag="new" standing="3"/></npctype>
  <player id="ann" standing="-4"/>
  <npc id="a" type="child" group="g" owner="ann"/>
  <npc id="mate" type="base" group="g"/>
  <npc id="sibling" type="base" owner="ann"/>
  <npc id="both" type="child"/>
  <player id="bob" standing="-4"/>
  <at time="1">
    <perceive npc="a" event="judge" source="both"/><expect npc="a" vars="sum=-7, foe=1, ally=0, tagged=3"/>
    <perceive npc="a" event="judge" source="mate"/><expect npc="a" vars="sum=-10, foe=0, ally=1, tagged=1"/>
    <perceive npc="a" event="judge" source="sibling"/><expect npc="a" vars="foe=0, ally=1"/>
    <perceive npc="a" event="judge" source="bob"/><expect npc="a" vars="sum=-4, foe=1, ally=0, tagged=0"/>
    <write npc="a" vars="truce=1"/>
    <perceive npc="a" event="judge" source="both"/><expect npc="a" vars="sum=3, foe=0, ally=1"/>
  </at>
  <never fault="*"/>
</scenario>
