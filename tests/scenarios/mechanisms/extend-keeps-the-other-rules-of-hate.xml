<!-- I6. A child that adds fading keeps the inherited margin only with `extend`. -->
<scenario duration="4">
  <npctype name="Steady">
    <hate switch_near="2"/>
    <behavior name="fight" when="enemies > 0"><melee/></behavior>
  </npctype>
  <npctype name="Extended" parent="Steady"><hate extend="yes" fade="1"/></npctype>
  <npctype name="Replaced" parent="Steady"><hate extend="no" fade="1"/></npctype>
  <player id="tank" pos="1,0,0"/>
  <player id="rogue" pos="-1,0,0"/>
  <npc id="extended" type="Extended"/>
  <npc id="replaced" type="Replaced"/>

  <at time="1"><write npc="extended, replaced" hate="tank=100"/></at>
  <at time="2"><write npc="extended, replaced" hate="rogue=150"/></at>
  <at time="4">
    <expect npc="extended" target="tank" hate="tank=96.5..97.5, rogue=147.5..148.5"/>
    <expect npc="replaced" target="rogue"/>
  </at>
  <never fault="*"/>
</scenario>
