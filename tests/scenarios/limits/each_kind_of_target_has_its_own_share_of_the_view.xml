<scenario duration="1">
  <npctype name="Citizen"/>
  <npctype name="Watchman">
    <regard tag="thief" standing="-1"/>
    <sight targets="players, npcs, items, objects" range="30"/>
    <react event="noticed"/>
    <react event="attack" weight="1"/>
  </npctype>
  <npc id="will" type="Watchman"/>
  <item id="coin" type="coin" count="40" pos="0,0,-4" spread="1"/>
  <npc id="crowd" type="Citizen" count="40" pos="0,0,-6" spread="1"/>
  <player id="tourist" count="40" pos="0,0,-8" spread="1"/>
  <object id="cart" type="cart" pos="0,0,-20"/>
  <npc id="thief" type="Citizen" tags="thief" pos="1,0,-20"/>
  <player id="archer" pos="2,0,-20"/>

  <at time="0"><perceive npc="will" event="attack" source="archer"/></at>
  <happened perceive="noticed" source="cart"/>
  <happened perceive="noticed" source="thief"/>
  <happened perceive="noticed" source="archer"/>
  <happened perceive="noticed" source="coin" times="16"/>
</scenario>
