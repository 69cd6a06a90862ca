<!-- A percept reaches everyone, the group or the target, once each and within `range`. The sender is included. -->
<scenario duration="3">
  <npctype name="Hearer">
    <react event="to all"/>
    <react event="to all" type=""><nop/></react>
    <react event="to near"/>
    <react event="to tribe"/>
    <react event="to others" remember="Told"/>
    <react event="to target"/>
  </npctype>
  <npc id="kin" type="Hearer" group="clan" pos="50,0,0"/>
  <npc id="stranger" type="Hearer" pos="5,0,0"/>
  <player id="ann" pos="0,0,9"/>

  <npctype name="Caller" parent="Hearer">
    <behavior name="act" initial="50" completion_decay="-1">
      <percept event="to all" target="ALL"/>
      <percept event="to near" target="all" range="6"/>
      <percept event="to tribe" target="tribe"/>
      <percept event="to target" target="target"/>
      <locate obj="player"/>
      <percept event="to others" target="others" about="Active"/>
      <locate obj="entity:name:stranger"/>
      <percept event="to target" target="target"/>
    </behavior>
  </npctype>
  <npc id="caller" type="Caller" group="clan"/>

  <at time="1"><expect npc="kin" known="Told=ann"/></at>
  <happened perceive="to all" times="3"/>
  <happened npc="caller, stranger" perceive="to near" times="2"/>
  <happened npc="caller, kin" perceive="to tribe" times="2"/>
  <happened npc="stranger" perceive="to target" times="1"/>
  <never npc="kin" perceive="to near, to target"/>
  <never npc="stranger" perceive="to tribe, to others"/>
  <never npc="caller" perceive="to others, to target"/>
  <happened npc="caller" complete="act"/>
  <never fault="*"/>
</scenario>
