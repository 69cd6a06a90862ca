<!-- A rabbit in its lair is hidden from a wolf that hunts rabbits. It comes out when it is calm, when a player walks up, or dead. Cover hides nobody. -->
<scenario duration="24">
  <load path="../../monsters"/>
  <npctype name="Hunter" parent="wolf"><regard tag="prey" standing="-5"/></npctype>
  <location type="lair" pos="0,0,5"/>
  <location type="lair" pos="100,0,5"/>
  <location type="lair" pos="200,0,5"/>
  <location type="cover" pos="300,0,3"/>
  <npc id="calm" type="rabbit" tags="prey"/>
  <npc id="flushed" type="rabbit" pos="100,0,0"/>
  <npc id="killed" type="rat" pos="200,0,0"/>
  <npc id="snake" type="snake" pos="300,0,0"/>
  <player id="ann" pos="100,0,-30" crouching="yes"/>
  <at time="1">
    <perceive npc="calm" event="threat" type="uber_alert" pos="0,0,-10"/>
    <perceive npc="flushed" event="threat" type="uber_alert" source="ann"/>
    <perceive npc="killed" event="threat" type="uber_alert" pos="200,0,-10"/>
    <perceive npc="snake" event="threat" type="uber_alert" pos="300,0,-10"/>
  </at>
  <at time="4">
    <expect npc="calm, flushed, killed" invisible="yes"/>
    <npc id="wolf" type="Hunter" pos="0,0,12"/>
    <kill entity="killed"/>
    <walk entity="ann" to="100,0,4" speed="4"/>
  </at>
  <always npc="calm" invisible="yes" from="4" to="16"/>
  <never npc="wolf" perceive="seen" to="16"/>
  <at time="18"><expect npc="calm" invisible="no"/></at>
  <happened npc="calm" command="set_visible" to="17.5" times="2"/>
  <at time="15"><expect npc="flushed" invisible="no" far="100,0,5" beyond="5"/></at>
  <always npc="killed" invisible="no" from="4.1"/>
  <never npc="snake" command="set_visible"/>
  <never fault="*"/>
</scenario>
