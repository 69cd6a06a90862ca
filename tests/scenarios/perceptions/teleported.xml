<!-- `teleported` carries the new position. -->
<scenario duration="2">
  <npctype name="Pawn">
    <behavior name="land"><locate obj="perception"/><teleport/></behavior>
    <react event="teleported" behavior="land"/>
  </npctype>
  <npc id="pawn" type="Pawn"/>

  <at time="1"><perceive npc="pawn" event="teleported" pos="70,0,5"/></at>
  <at time="2"><expect npc="pawn" near="70,0,5" within="0"/></at>
  <never fault="*"/>
</scenario>
