<!-- Ann watches it from the dark. The loudest noise is by the well, but she can see the well. -->
<scenario duration="20" light="0">
  <load path="../../horror"/>
  <location id="well" type="interest" pos="12,0,15"/>
  <location id="shed" type="interest" pos="-12,0,10"/>
  <location id="porch" type="interest" pos="0,0,-2"/>
  <npc id="burrower" type="burrower" vars="patrol_radius=3"/>
  <player id="ann" pos="0,0,15"/>
  <always to="10" npc="burrower" invisible="no"/>
  <at time="10"><set entity="ann" gaze="270"/></at>
  <at time="11"><expect npc="burrower" running="burrow" invisible="yes"/><noise pos="12,0,15" loudness="4" kind="door"/></at>
  <at time="12"><noise pos="-12,0,10" loudness="2" kind="door"/></at>
  <at time="16"><expect npc="burrower" invisible="no" near="shed"/></at>
  <happened command="teleport" times="1"/>
  <never fault="*"/>
</scenario>
