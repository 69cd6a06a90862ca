<scenario duration="6">
  <npctype name="T">
    <behavior name="fight" when="enemies > 0"><engage out_of_range="too far" vel="1"/></behavior>
    <behavior name="close_in" completion_decay="-1"><engage approach="yes" vel="5"/></behavior>
    <react event="damage" weight="1"/>
    <react event="too far" behavior="close_in"/>
  </npctype>
  <npc id="a" type="T"/>
  <player id="ann" pos="10,0,0"/>
  <at time="1"><strike entity="a" by="ann"/></at>
  <in_order><happened perceive="too far" to="1.3"/><happened complete="close_in" to="3.5"/><happened hit="ann"/></in_order>
  <happened start="close_in" times="1"/>
  <never fault="*"/>
</scenario>
