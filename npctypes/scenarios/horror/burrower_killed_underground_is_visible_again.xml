<scenario duration="9">
  <load path="../../horror"/>
  <npc id="burrower" type="burrower"/>
  <at time="8"><expect npc="burrower" running="burrow" invisible="yes"/><kill entity="burrower"/></at>
  <at time="9"><expect npc="burrower" alive="no" invisible="no"/></at>
  <never fault="*"/>
</scenario>
