<!-- A bump makes a point of an interest map the best, a visit takes it out, and `stray` picks any. -->
<scenario duration="1">
  <location id="hall" type="room" pos="5,0,0"/>
  <location id="attic" type="room" pos="-20,0,0"/>
  <location id="shed" type="shed" pos="0,0,25"/>
  <npctype name="Searcher"><interest name="rooms" points="room, shed"/></npctype>

  <npctype name="Thorough" parent="Searcher">
    <behavior name="act" initial="50" completion_decay="-1">
      <locate obj="interest:rooms" destination="First"/>
      <locate obj="room:attic"/>
      <bump interest="rooms" at="Active" radius="3" heat="9"/>
      <locate obj="interest:rooms" destination="Second"/>
      <visit interest="rooms" at="Second"/>
      <locate obj="interest:rooms" destination="Third"/>
      <locate obj="interest:rooms:shed"/>
    </behavior>
  </npctype>
  <npc id="thorough" type="Thorough"/>

  <npctype name="Flighty" parent="Searcher">
    <behavior name="act" initial="50" completion_decay="-1"><locate obj="interest:rooms" stray="1"/></behavior>
  </npctype>
  <npc id="flighty" type="Flighty" count="12"/>

  <at time="1">
    <expect npc="thorough" known="First=hall, Second=attic, Third=hall, Active=shed"/>
    <expect npc="flighty" known="Active=hall" count="1..9"/>
  </at>
  <never fault="*"/>
</scenario>
