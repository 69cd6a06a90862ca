<!-- With a trail and two corpses in range, each dog goes for what is nearest to it. -->
<scenario duration="7">
  <load path="../../monsters"/>
  <npctype name="Blind" parent="dog">
    <var name="own_senses" value="0"/>
    <var name="corpse_delay" value="1"/>
  </npctype>
  <character id="west" pos="-5,0,0" group="pack"/>
  <character id="east" pos="5,0,0" group="pack"/>
  <player id="ann" pos="0,0,-7" crouching="yes"/>
  <at time="0">
    <kill entity="west, east"/>
    <walk entity="ann" to="0,0,-19" speed="4"/>
  </at>
  <at time="3">
    <npc id="a" type="Blind" pos="-1,0,0" group="pack"/>
    <npc id="b" type="Blind" pos="1,0,0" group="pack"/>
    <npc id="c" type="Blind" pos="0,0,-4" group="pack"/>
  </at>
  <at time="3.5">
    <expect npc="a" known="Track=west"/>
    <expect npc="b" known="Track=east"/>
    <expect npc="c" known="Track=ann"/>
  </at>
  <eventually npc="a" near="west" within="1.5"/>
  <eventually npc="c" near="0,0,-7" within="1.5"/>
  <never fault="*"/>
</scenario>
