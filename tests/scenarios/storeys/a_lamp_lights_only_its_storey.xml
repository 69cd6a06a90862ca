<scenario duration="2" light="0">
  <npctype name="Moth">
    <behavior name="bask" when="light(self) > 0" need="10"><wait duration="60"/></behavior>
  </npctype>
  <floor from="-20,0,-20" to="20,0,20"/>
  <floor from="-20,3,-20" to="20,3,20"/>
  <floor from="-20,6,-20" to="20,6,20"/>
  <light pos="0,5.5,0" radius="20"/>
  <npc id="below" type="Moth" pos="2,0,0"/>
  <npc id="beside" type="Moth" pos="2,3,0"/>
  <npc id="above" type="Moth" pos="2,6,0"/>
  <at time="1"><expect npc="beside" running="bask"/><expect npc="below, above" running=""/></at>
  <never fault="*"/>
</scenario>
