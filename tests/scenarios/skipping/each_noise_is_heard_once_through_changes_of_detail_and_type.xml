<scenario duration="30">
  <npctype name="Listener">
    <hearing interval="0.5"/>
    <react event="heard"/>
  </npctype>
  <npctype name="SlowListener" parent="Listener"><hearing interval="3"/></npctype>
  <npc id="owl" type="Listener"/>

  <at time="1"><noise pos="1,0,0" kind="before_slowing"/></at>
  <at time="1.6"><set entity="owl" detail="10"/></at>
  <at time="8"><noise pos="1,0,0" kind="before_hurrying"/></at>
  <at time="8.7"><set entity="owl" detail="1"/></at>
  <at time="12"><noise pos="1,0,0" kind="before_new_type"/></at>
  <at time="12.6"><set entity="owl" type="SlowListener"/></at>
  <at time="18"><noise pos="1,0,0" kind="before_old_type"/></at>
  <at time="18.9"><set entity="owl" type="Listener"/></at>
  <at time="22"><noise pos="1,0,0" kind="while_toggling"/></at>
  <at time="22" every="0.1" until="29"><set entity="owl" detail="9"/><set entity="owl" detail="10"/></at>

  <happened perceive="heard" type="before_slowing" times="1"/>
  <happened perceive="heard" type="before_hurrying" times="1"/>
  <happened perceive="heard" type="before_new_type" times="1"/>
  <happened perceive="heard" type="before_old_type" times="1"/>
  <happened perceive="heard" type="while_toggling" times="1" to="27"/>
</scenario>
