<!-- Without the target, the group or the building spot that it needs, an operation fails and the game hears nothing. -->
<scenario duration="1">
  <group id="clan"/>
  <item id="rock" type="rock"/>
  <player id="ann"/>

  <npctype name="Loner">
    <behavior name="act" initial="50" completion_decay="-1">
      <try><cast spell="flame" failure="no"/></try>
      <try><loot failure="no"/></try>
      <try><build failure="no"/></try>
      <try><tribe_type type="miner" failure="no"/></try>
      <try><tribe_home failure="no"/></try>
      <try><set_buffer buffer="Motto" value="dig" type="tribe" failure="no"/></try>
      <locate obj="entity:name:rock"/>
      <try><control failure="no"/></try>
      <try><release_control failure="no"/></try>
      <try><unbuild failure="no"/></try>
    </behavior>
    <react event="no"/>
  </npctype>
  <npc id="loner" type="Loner"/>

  <npctype name="Member">
    <behavior name="act" initial="50" completion_decay="-1">
      <try><build failure="no"/></try>
      <locate obj="player"/>
      <try><unbuild failure="no"/></try>
    </behavior>
    <react event="no"/>
  </npctype>
  <npc id="member" type="Member" group="clan"/>

  <happened npc="loner" perceive="no" times="9"/>
  <happened npc="member" perceive="no" times="2"/>
  <never command="*"/>
  <never fault="*"/>
</scenario>
