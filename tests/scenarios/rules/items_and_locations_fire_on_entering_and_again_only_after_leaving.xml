<!-- R7. Coming straight up to an item enters all three of its ranges. -->
<scenario duration="6">
  <npctype name="Finder">
    <react event="item sensed"/>
    <react event="item nearby"/>
    <react event="item adjacent" type="coin"/>
    <react event="location sensed" type="mine"/>
  </npctype>
  <npc id="n" type="Finder" pos="50,0,0"/>
  <item id="coin" type="coin"/>
  <location id="pit" type="mine"/>
  <at time="1"><place entity="n" pos="29,0,0"/></at>
  <at time="2"><place entity="n" pos="20,0,0"/></at>
  <at time="3"><place entity="n" pos="31,0,0"/></at>
  <at time="4"><place entity="n" pos="3,0,0"/></at>
  <at time="5"><place entity="n" pos="9,0,0"/></at>
  <happened perceive="item sensed, location sensed" from="1" to="1" times="2"/>
  <in_order from="4" to="4">
    <happened perceive="item sensed"/>
    <happened perceive="item nearby"/>
    <happened perceive="item adjacent"/>
  </in_order>
  <happened perceive="location sensed" from="4" to="4"/>
  <happened perceive="*" times="6"/>
  <never fault="*"/>
</scenario>
