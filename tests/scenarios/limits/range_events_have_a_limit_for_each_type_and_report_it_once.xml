<scenario duration="2">
  <npctype name="Magpie">
    <react event="item nearby" type="ring"/>
    <react event="player nearby"/>
  </npctype>
  <npc id="mag" type="Magpie"/>
  <item id="pebble" type="pebble" count="300" spread="3"/>
  <item id="ring" type="ring" pos="8,0,0"/>
  <player id="ann" pos="9,0,0"/>

  <at time="0.5"><walk entity="ann" to="7,0,0" speed="2"/></at>
  <happened perceive="item nearby" source="ring"/>
  <happened perceive="player nearby"/>
  <happened containing="farthest was dropped" times="1"/>
</scenario>
