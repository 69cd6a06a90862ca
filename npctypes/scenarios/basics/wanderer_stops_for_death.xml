<!-- It breaks off a chase when its enemy dies or a nearer one attacks, and it is calm when revived. -->
<scenario duration="8">
  <load path="../../basics"/>
  <npc id="bereft" type="Wanderer"/>
  <player id="ann" pos="15,0,0"/>
  <npc id="slain" type="Wanderer" pos="0,0,100"/>
  <player id="bob" pos="15,0,100"/>
  <npc id="waylaid" type="Wanderer" pos="0,0,200"/>
  <player id="cyd" pos="15,0,200"/>
  <player id="dee" pos="3,0,201"/>
  <at time="0">
    <strike entity="bereft" by="ann"/>
    <strike entity="slain" by="bob"/>
    <strike entity="waylaid" by="cyd"/>
  </at>
  <at time="1">
    <expect npc="bereft, slain, waylaid" running="chase"/>
    <kill entity="ann, slain"/>
    <strike entity="waylaid" by="dee" damage="20"/>
    <expect npc="bereft, waylaid" running="fight" needs="chase=0"/>
    <expect npc="slain" running="" needs="fight=0, chase=0"/>
  </at>
  <at time="2"><revive entity="slain"/></at>
  <at time="5"><expect npc="bereft, slain" running="walk"/></at>
  <happened npc="waylaid" hit="dee"/>
  <never fault="*"/>
</scenario>
