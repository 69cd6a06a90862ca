<!-- Each is shot from an island, in sight or out of it, while Bob or Cy hits it less hard from behind. -->
<scenario duration="15">
  <load path="../../monsters"/>
  <unwalkable pos="0,0,-12" radius="5"/>
  <unwalkable pos="100,0,-40" radius="5"/>
  <npc id="west" type="nosalis"/>
  <npc id="east" type="nosalis" pos="100,0,0"/>
  <player id="archer" pos="0,0,-12"/>
  <player id="sniper" pos="100,0,-40"/>
  <player id="bob" pos="0,0,2"/>
  <player id="cy" pos="100,0,2"/>
  <at time="1" every="2"><strike entity="west" by="archer" damage="30"/><strike entity="east" by="sniper" damage="30"/></at>
  <at time="2" every="2"><strike entity="west" by="bob" damage="5"/><strike entity="east" by="cy" damage="5"/></at>
  <happened hit="bob" times="10.."/>
  <happened hit="cy" times="10.."/>
  <happened start="danger" times="2"/>
  <never fault="*"/>
</scenario>
