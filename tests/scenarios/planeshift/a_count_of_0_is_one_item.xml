<scenario duration="1">
  <npctype name="Packer">
    <react event="item adjacent">
      <equip item="axe" slot="hand" count="0"/>
      <equip item="arrow" slot="back" count="20"/>
      <pickup count="0"/>
    </react>
    <behavior name="stand" initial="10"><wait duration="9"/></behavior>
  </npctype>
  <npc id="n" type="Packer"/>
  <item id="bone" type="bone" pos="1,0,0"/>
  <happened command="equip" containing="count=1" times="1"/>
  <happened command="equip" containing="count=20" times="1"/>
  <happened command="pickup" containing="count=1" times="1"/>
  <never fault="*"/>
</scenario>
