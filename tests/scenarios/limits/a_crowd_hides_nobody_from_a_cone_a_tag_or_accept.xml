<scenario duration="1">
  <npctype name="Citizen"/>
  <npctype name="Spy">
    <sight targets="npcs" fov="20"/>
    <sight name="royal" targets="npcs" fov="360" accept="is(it, 'king')" remember="King"/>
    <proximity targets="npcs" range="15" accept="is(it, 'king')" remember="Felt"/>
    <neighbours among="all" range="15" accept="is(it, 'king')" remember="Close"/>
    <trigger name="find" first="0.5"><locate obj="actor" where="is(it, 'king')" destination="Found"/></trigger>
  </npctype>
  <npc id="spy" type="Spy"/>
  <npc id="crowd" type="Citizen" count="300" pos="0,0,5" spread="4"/>
  <npc id="king" type="Citizen" tags="king" pos="0,0,-11"/>

  <at time="0.9"><expect npc="spy" known="Seen=king, King=king, Felt=king, Close=king, Found=king"/></at>
</scenario>
