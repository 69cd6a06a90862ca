<scenario duration="4">
  <npctype name="Miner" allow="no-start">
    <react event="shift">
      <locate obj="mine" static="yes" destination="Work"/>
      <locate obj="inn" static="yes" destination="Bed"/>
    </react>
    <react event="shift"><locate obj="forge" static="yes" destination="Tools"/></react>
  </npctype>
  <location type="mine" pos="0,0,30"/>
  <location type="inn" pos="10,0,0"/>
  <location type="forge" pos="-15,0,0"/>
  <npc id="miner" type="Miner"/>
  <at time="1"><perceive npc="miner" event="shift"/></at>
  <at time="2"><location type="mine" pos="0,0,1"/><perceive npc="miner" event="shift"/></at>
  <at time="3">
    <expect npc="miner" place="Work" near="0,0,30"/>
    <expect npc="miner" place="Bed" near="10,0,0"/>
    <expect npc="miner" place="Tools" near="-15,0,0"/>
  </at>
  <never fault="*"/>
</scenario>
