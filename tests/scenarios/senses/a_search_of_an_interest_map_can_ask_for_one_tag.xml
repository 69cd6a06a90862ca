<scenario duration="1">
  <npctype name="Seeker">
    <interest name="map" points="doorway, locker"/>
    <behavior name="pick" initial="1" completion_decay="-1">
      <locate obj="interest:map" destination="Any"/>
      <locate obj="interest:map:locker" destination="Locker"/>
    </behavior>
  </npctype>
  <location id="arch" type="doorway" pos="2,0,0"/>
  <location id="cabinet" type="locker" pos="20,0,0"/>
  <npc id="seeker" type="Seeker"/>
  <at time="1"><expect npc="seeker" known="Any=arch, Locker=cabinet"/></at>
  <never fault="*"/>
</scenario>
