<scenario duration="1" step="0.25" ray_budget="1">
  <npctype name="Lookout">
    <sight interval="0.25"/>
    <behavior name="yawn" when="now > 100"><nop/></behavior>
    <react event="seen"/>
  </npctype>
  <npc id="idle" type="Lookout" count="30" pos="900,0,0"/>
  <npc id="busy" type="Lookout"/>
  <player id="ann" pos="0,0,-4"/>

  <happened npc="busy" perceive="seen" to="0.25"/>
</scenario>
