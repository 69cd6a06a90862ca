<!-- What the game reloads in mid-fight: the wolves grow bold. -->
<npctype name="ArenaWolf">
  <behavior name="fight" initial="100" max="100">
    <talk text="Grr, $name!" target="no"/>
    <melee melee_range="1.5" seek_range="20" stance="fierce"/>
  </behavior>
  <behavior name="chase" completion_decay="-1">
    <chase type="target" offset="1" vel="6" anim="sprint"/>
  </behavior>

  <react event="target out of range" behavior="chase"/>
</npctype>
