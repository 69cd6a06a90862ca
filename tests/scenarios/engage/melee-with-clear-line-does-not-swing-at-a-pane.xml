<scenario duration="1">
  <npctype name="Plain">
    <behavior name="fight" when="enemies > 0"><melee/></behavior>
    <behavior name="go_round" completion_decay="-1"><wait duration="5"/></behavior>
    <react event="damage" weight="1"/>
    <react event="target out of range" behavior="go_round"/>
  </npctype>
  <npctype name="Careful" parent="Plain">
    <behavior name="fight" extend="yes"><melee clear_line="yes"/></behavior>
  </npctype>
  <wall from="0.5,0,-3" to="0.5,0,3" glass="yes"/>
  <npc id="plain" type="Plain"/>
  <npc id="careful" type="Careful"/>
  <player id="ann" pos="1,0,0"/>
  <at time="0"><strike entity="plain, careful" by="ann"/></at>
  <happened npc="plain" command="attack"/>
  <never npc="careful" command="attack"/>
  <at time="1"><expect npc="plain" running="fight"/><expect npc="careful" running="go_round"/></at>
  <never fault="*"/>
</scenario>
