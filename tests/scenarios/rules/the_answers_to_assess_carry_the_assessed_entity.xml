<!-- R6. -->
<scenario duration="1">
  <npctype name="Appraiser">
    <behavior name="size_up" initial="1" completion_decay="-1">
      <locate obj="player"/>
      <assess overall="overall"/>
    </behavior>
    <react event="assess equal" type="overall"/>
  </npctype>
  <npc id="n" type="Appraiser"/>
  <player id="ann" pos="3,0,0"/>
  <happened perceive="assess equal" source="ann" times="1"/>
  <never fault="*"/>
</scenario>
