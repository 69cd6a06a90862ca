<!-- Any other `obj` is a type of location: the nearest, a random one, or one by name in any case. `static` keeps the first. -->
<scenario duration="12" step="0.5">
  <location id="near_den" type="den" pos="5,0,0"/>
  <location id="far_den" type="den" name="Old Den" pos="-20,0,0"/>
  <location id="marsh" type="marsh" pos="0,0,40" radius="6"/>

  <npctype name="Finder">
    <behavior name="act" initial="50" completion_decay="-1">
      <locate obj="den" destination="Nearest"/>
      <locate obj="den:old den" destination="Named"/>
      <locate obj="marsh" range="30"/>
    </behavior>
  </npctype>
  <npc id="finder" type="Finder"/>

  <npctype name="Wader">
    <behavior name="act" initial="50" completion_decay="-1"><locate obj="marsh"/></behavior>
  </npctype>
  <npc id="wader" type="Wader" count="10"/>

  <npctype name="Fickle">
    <behavior name="act" initial="50" completion_decay="-1"><locate obj="den" random="yes"/></behavior>
  </npctype>
  <npc id="fickle" type="Fickle" count="12"/>

  <npctype name="Steady">
    <behavior name="act" initial="50" completion_decay="-1">
      <loop><locate obj="den" static="yes" destination="Kept"/><locate obj="den"/><wait duration="1"/></loop>
    </behavior>
  </npctype>
  <npc id="steady" type="Steady"/>

  <at time="1">
    <expect npc="finder" known="Nearest=near_den, Named=far_den"/>
    <expect npc="wader" place="Active" near="marsh" within="5.5" target=""/>
    <expect npc="wader" place="Active" far="marsh" beyond="1" count="5.."/>
    <expect npc="fickle" place="Active" near="far_den" count="2..10"/>
    <place entity="steady" pos="-19,0,0"/>
  </at>
  <at time="5"><expect npc="steady" known="Kept=near_den, Active=far_den"/></at>
  <happened npc="finder" fail="act"/>
  <never fault="*"/>
</scenario>
