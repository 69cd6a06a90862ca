<!-- It is freed by a release, by a death and by a removal. -->
<scenario duration="6">
  <npctype name="Taker">
    <behavior name="stand" initial="10" loop="yes"><wait duration="9"/></behavior>
    <react event="take"><claim of="perception" scope="world" event="verdict"/></react>
    <react event="give"><release/></react>
    <react event="verdict"/>
  </npctype>
  <item id="crown" type="crown"/>
  <npc id="a" type="Taker" group="red"/>
  <npc id="b" type="Taker" group="blue"/>
  <npc id="c" type="Taker"/>
  <npc id="d" type="Taker"/>
  <at time="0.5" every="1"><broadcast event="take" source="crown"/></at>
  <at time="1"><perceive npc="a" event="give"/><pause npc="a"/></at>
  <at time="2"><kill entity="b"/></at>
  <at time="3"><remove entity="c"/></at>
  <in_order>
    <happened npc="a" perceive="verdict" type="won" to="1"/>
    <happened npc="b" perceive="verdict" type="won" from="1" to="2"/>
    <happened npc="c" perceive="verdict" type="won" from="2" to="3"/>
    <happened npc="d" perceive="verdict" type="won" from="3" to="4"/>
  </in_order>
  <happened perceive="verdict" type="won" to="4" times="4"/>
  <never fault="*"/>
</scenario>
