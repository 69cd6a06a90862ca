<scenario duration="20" light="0">
  <load path="../../horror"/>
  <npc id="burrower" type="burrower"/>
  <player id="ann" pos="0,0,25" heading="180"/>
  <at time="7"><place entity="ann" heading="0"/></at>
  <always from="7" to="18" npc="burrower" invisible="yes"/>
  <at time="18"><place entity="ann" heading="180"/></at>
  <at time="19.1"><expect npc="burrower" invisible="no" near="0,0,0" within="8"/></at>
  <never fault="*"/>
</scenario>
