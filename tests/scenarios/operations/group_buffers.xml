<!-- A group's buffers are shared by its members only, and are apart from their own. -->
<scenario duration="2">
  <npctype name="Chief">
    <behavior name="act" initial="50" completion_decay="-1">
      <set_buffer buffer="Plan" value="raid" type="TRIBE"/>
      <set_buffer buffer="Plan" value="nap"/>
      <talk text="chief: $TBUFFER[Plan], $NBUFFER[Plan]" target="no"/>
    </behavior>
  </npctype>
  <npc id="chief" type="Chief" group="clan"/>

  <npctype name="Member">
    <behavior name="act" initial="50" completion_decay="-1">
      <wait duration="1"/>
      <talk text="$name: $TBUFFER[Plan], $NBUFFER[Plan]" target="no"/>
    </behavior>
  </npctype>
  <npc id="member" type="Member" group="clan"/>
  <npc id="rival" type="Member" group="others"/>

  <happened say="chief: raid, nap"/>
  <happened say="member: raid, $NBUFFER[Plan]"/>
  <happened say="rival: $TBUFFER[Plan], $NBUFFER[Plan]"/>
  <never fault="*"/>
</scenario>
