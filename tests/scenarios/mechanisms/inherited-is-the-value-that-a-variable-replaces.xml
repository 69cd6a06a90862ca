<scenario duration="1">
  <npctype name="base">
    <var name="size" value="2"/>
    <var name="pace" value="size * 2"/>
    <var name="luck" from="10" to="20"/>
    <var name="mood" value="random(5, 6)"/>
    <behavior name="idle" initial="10" loop="yes"><wait duration="60"/></behavior>
  </npctype>
  <npctype name="quick" parent="base">
    <var name="pace" value="inherited * 1.5"/>
    <var name="luck" value="inherited + 100"/>
  </npctype>
  <npctype name="big" parent="base">
    <var name="size" value="inherited + 1"/>
    <var name="pace" value="inherited + 1"/>
    <var name="luck" from="inherited + 9.5" to="inherited"/>
  </npctype>
  <npctype name="both" parent="quick, big"><var name="luck" value="0"/></npctype>
  <!-- A variable of that name wins over the word. -->
  <npctype name="heir" parent="base">
    <var name="inherited" value="7"/>
    <var name="size" value="inherited"/>
  </npctype>
  <npc id="quick" type="quick" count="8"/>
  <npc id="big" type="big" count="8"/>
  <npc id="both" type="both"/>
  <npc id="heir" type="heir"/>
  <at time="1">
    <expect npc="quick" vars="pace=6, luck=110..120, mood=5..6"/>
    <expect npc="quick" vars="luck=110..115" count="1..7"/>
    <expect npc="big" vars="size=3, pace=7, luck=19.5..20"/>
    <expect npc="both" vars="pace=10"/>
    <expect npc="heir" vars="size=7"/>
  </at>
  <never fault="*"/>
</scenario>
