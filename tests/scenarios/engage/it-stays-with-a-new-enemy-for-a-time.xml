<!-- Ann, Bob and Cyd each strike harder than the one before. -->
<scenario duration="7">
  <npctype name="Engager">
    <behavior name="fight" when="enemies > 0"><engage stay="3"/></behavior>
    <react event="damage" weight="1"/>
  </npctype>
  <npctype name="Brawler" parent="Engager">
    <behavior name="fight" extend="yes"><melee stay="3"/></behavior>
  </npctype>
  <npc id="a" type="Engager"/>
  <npc id="b" type="Brawler"/>
  <player id="ann" pos="1,0,0"/><player id="bob" pos="0,0,1"/><player id="cyd" pos="-1,0,0"/>
  <at time="1"><strike entity="a, b" by="ann" damage="1"/></at>
  <at time="2"><strike entity="a, b" by="bob" damage="2"/></at>
  <at time="3"><strike entity="a, b" by="cyd" damage="3"/></at>
  <always npc="a, b" target="bob" from="2.3" to="4.9"/>
  <always npc="a, b" target="cyd" from="5.5"/>
  <never fault="*"/>
</scenario>
