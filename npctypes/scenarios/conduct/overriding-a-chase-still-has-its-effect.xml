<!-- A child type that replaces only how the fighter closes in. -->
<scenario duration="6">
  <npctype name="loud_guard" parent="guard">
    <behavior name="close_in" extend="no" completion_decay="-1"><talk text="Stop, says the guard" target="no"/><chase type="target" vel="3"/></behavior>
  </npctype>
  <npc id="guard" type="loud_guard"/>
  <happened say="Stop, says the guard" times="1"/><happened npc="guard" hit="ann"/>

  <npctype name="loud_pet" parent="pet">
    <behavior name="close_in" completion_decay="-1"><talk text="Stop, says the pet" target="no"/><chase type="target" vel="3"/></behavior>
  </npctype>
  <npc id="pet" type="loud_pet"/>
  <happened say="Stop, says the pet" times="1"/><happened npc="pet" hit="ann"/>

  <npctype name="loud_troll" parent="Wanderer">
    <behavior name="chase" completion_decay="-1"><talk text="Stop, says the troll" target="no"/><chase type="target" vel="3"/></behavior>
  </npctype>
  <npc id="troll" type="loud_troll"/>
  <happened say="Stop, says the troll" times="1"/><happened npc="troll" hit="ann"/>

  <player id="ann" pos="7,0,0"/>
  <at time="1"><strike entity="guard, pet, troll" by="ann"/></at>
  <never fault="*"/>
</scenario>
