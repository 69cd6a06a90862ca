<!-- The forms of `obj` that read what a group knows and what the game assigned. The `tribe:` ones fail without a group. -->
<scenario duration="2">
  <group id="clan" home="50,0,0" radius="4" resource="ore" resource_area="hills">
    <memory name="ford" pos="0,0,12"/>
    <memory name="ford" pos="0,0,-30"/>
    <memory name="ore" pos="70,0,0"/>
    <memory name="hills" pos="-70,0,0"/>
  </group>
  <building id="hut" type="hut" group="clan" pos="8,0,0"/>
  <building id="tower" type="tower" group="clan" pos="20,0,0"/>
  <building id="foreign_hut" type="hut" group="others" pos="1,0,0"/>

  <npctype name="Member">
    <behavior name="act" initial="50" completion_decay="-1">
      <wait duration="1"/>
      <locate obj="tribe:home" destination="Hearth"/>
      <locate obj="tribe:memory:ford" range="13" destination="Ford"/>
      <locate obj="building" destination="Any"/>
      <locate obj="building:tower"/>
      <locate obj="ownbuffer" destination="Job"/>
      <locate obj="building_spot" destination="Site"/>
      <locate obj="tribe:memory:ford" range="11"/>
    </behavior>
  </npctype>
  <npc id="member" type="Member" group="clan"/>

  <npctype name="Miner">
    <behavior name="act" initial="50" completion_decay="-1"><locate obj="tribe:resource"/></behavior>
  </npctype>
  <npc id="miner" type="Miner" group="clan" count="60"/>

  <npctype name="Loner">
    <behavior name="act" initial="50" completion_decay="-1">
      <try><locate obj="tribe:home"/><talk text="found" target="no"/></try>
      <try><locate obj="tribe:memory:ford"/><talk text="found" target="no"/></try>
      <try><locate obj="tribe:resource"/><talk text="found" target="no"/></try>
      <try><locate obj="tribe:target"/><talk text="found" target="no"/></try>
      <try><locate obj="building"/><talk text="found" target="no"/></try>
      <try><locate obj="ownbuffer"/><talk text="found" target="no"/></try>
    </behavior>
  </npctype>
  <npc id="loner" type="Loner"/>

  <at time="0.5">
    <write npc="member" place="ownbuffer" pos="1,0,2"/>
    <write npc="member" place="building_spot" pos="3,0,4"/>
  </at>
  <at time="2">
    <expect npc="member" place="Hearth" near="50,0,0" within="3.5"/>
    <expect npc="member" place="Ford" near="0,0,12" within="0"/>
    <expect npc="member" known="Any=hut" target="tower"/>
    <expect npc="member" place="Job" near="1,0,2" within="0"/>
    <expect npc="member" place="Site" near="3,0,4" within="0"/>
    <expect npc="miner" place="Active" near="70,0,0" count="46..59"/>
    <expect npc="miner" place="Active" near="-70,0,0" count="1..14"/>
  </at>
  <happened npc="member" fail="act"/>
  <happened npc="loner" complete="act"/>
  <never say="found"/>
  <never fault="*"/>
</scenario>
