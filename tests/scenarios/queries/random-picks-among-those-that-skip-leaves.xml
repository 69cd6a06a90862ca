<scenario duration="3">
  <npctype name="T">
    <behavior name="idle" initial="10" loop="yes"><wait duration="600"/></behavior>
    <react event="blow" weight="amount"/>
    <react event="pick"><locate among="enemies" best="hate(it)" skip="1" random="yes" destination="Victim"/></react>
  </npctype>
  <npc id="a" type="T" count="30"/>
  <player id="tank" pos="1,0,0"/><player id="mage" pos="2,0,0"/><player id="priest" pos="3,0,0"/>
  <at time="1">
    <perceive npc="a" event="blow" source="tank" amount="30"/>
    <perceive npc="a" event="blow" source="mage" amount="20"/>
    <perceive npc="a" event="blow" source="priest" amount="10"/>
    <perceive npc="a" event="pick"/>
    <expect npc="a" known="Victim=tank" count="0"/>
    <expect npc="a" known="Victim=mage" count="5..25"/>
    <expect npc="a" known="Victim=priest" count="5..25"/>
  </at>
  <never fault="*"/>
</scenario>
