<scenario duration="5">
  <npctype name="Archer">
    <behavior name="fight" when="enemies > 0"><engage range="30" vel="4"/></behavior>
    <react event="damage" weight="1"/>
  </npctype>
  <wall from="-8,0,2" to="8,0,2"/>
  <npc id="a" type="Archer"/>
  <player id="ann" pos="0,0,5"/>
  <at time="0"><strike entity="a" by="ann"/><walk entity="ann" to="0,0,50"/></at>
  <happened hit="ann"/>
  <never fault="*"/>
</scenario>
