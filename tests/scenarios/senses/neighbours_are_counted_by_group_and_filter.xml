<scenario duration="1">
  <npctype name="Body"><empty/></npctype>
  <npctype name="Counter">
    <var name="count" value="0"/>
    <var name="crowd" value="0"/>
    <neighbours range="10"/>
    <behavior name="tally" initial="1" loop="yes">
      <set name="count" value="neighbours"/><set name="crowd" value="crowding"/><wait duration="0.2"/>
    </behavior>
  </npctype>
  <npctype name="Sociable" parent="Counter"><neighbours range="10" among="all"/></npctype>
  <npctype name="Choosy" parent="Counter"><neighbours range="10" accept="stat(it, 'race_size') > 1"/></npctype>
  <npc id="counter" type="Counter" group="a"/>
  <npc id="small" type="Body" group="a" pos="6,0,0"/>
  <npc id="large" type="Body" group="a" pos="0,0,8"/>
  <npc id="distant" type="Body" group="a" pos="11,0,0"/>
  <npc id="stranger" type="Body" group="b" pos="1,0,0"/>
  <npc id="sociable" type="Sociable" pos="100,0,0"/>
  <npc id="passer" type="Body" pos="101,0,0" count="3"/>
  <npc id="choosy" type="Choosy" group="c" pos="200,0,0"/>
  <npc id="rat" type="Body" group="c" pos="201,0,0"/>
  <npc id="ogre" type="Body" group="c" pos="205,0,0" stats="race_size=3"/>
  <at time="1">
    <expect npc="counter" vars="count=2, crowd=0.6" known="Neighbour=small"/>
    <expect npc="sociable" vars="count=3, crowd=1"/>
    <expect npc="choosy" vars="count=1" known="Neighbour=ogre"/>
  </at>
  <never fault="*"/>
</scenario>
