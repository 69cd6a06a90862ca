<?xml version="1.0" encoding="UTF-8"?>
<scenario duration="12"
          xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:noNamespaceSchemaLocation="../schemas/scenario.xsd">
  <load path="../types"/>

  <npc id="hen" type="Hen"/>
  <player id="ann" pos="20,0,0"/>

  <at time="2">
    <expect npc="hen" running="peck"/>
    <place entity="ann" pos="1,0,0"/>
  </at>
  <at time="2.5">
    <expect npc="hen" running="flee"/>
  </at>
  <at time="5">
    <expect npc="hen" running="peck" far="ann" beyond="4"/>
    <place entity="ann" pos="20,0,20"/>
  </at>

  <happened npc="hen" say="Bawk!" times="1"/>
</scenario>
