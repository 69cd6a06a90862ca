<scenario duration="2">
  <npctype name="Judge">
    <sight name="far" private="yes" best="distance(it)" remember="Farthest"/>
    <behavior name="stand" initial="10" loop="yes"><wait duration="9"/></behavior>
    <react event="seen"><talk text="any" target="no"/></react>
    <react event="seen" sense="far"/>
  </npctype>
  <npc id="n" type="Judge"/>
  <player id="ann" pos="0,0,-3"/>
  <player id="bob" pos="0,0,-9"/>
  <at time="1"><expect npc="n" known="Farthest=bob"/><remove entity="bob"/></at>
  <at time="2"><expect npc="n" known="Farthest=ann"/></at>
  <happened perceive="seen" source="bob"/>
  <never perceive="seen" source="ann" to="1"/>
  <never say="any"/>
  <never fault="*"/>
</scenario>
