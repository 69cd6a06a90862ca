<!-- A pickup takes the item that was perceived, and the NPC hears of it from its inventory. -->
<scenario duration="2">
  <item id="coin" type="gold" pos="2,0,0"/>

  <npctype name="Magpie">
    <behavior name="take"><pickup obj="perception" count="2" equip="beak"/></behavior>
    <react event="item adjacent" behavior="take"/>
    <react event="inventory:added" type="gold"/>
  </npctype>
  <npc id="magpie" type="Magpie"/>

  <at time="2"><expect entity="coin" present="no"/></at>
  <happened command="pickup" containing='obj=coin count=2 equip="beak"'/>
  <happened perceive="inventory:added" type="gold"/>
  <never fault="*"/>
</scenario>
