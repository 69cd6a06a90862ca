<scenario duration="1">
  <npctype name="Ear"><hearing/></npctype>
  <npctype name="Picky"><hearing accept="kind(it) != 'shout'"/></npctype>
  <npc id="ear" type="Ear"/>
  <npc id="picky" type="Picky"/>
  <player id="ann" pos="9,0,0"/>
  <player id="bob" pos="2,0,0"/>
  <at time="0"><noise source="ann" kind="whisper"/><noise source="bob" kind="shout" loudness="5"/></at>
  <at time="1"><expect npc="ear" known="Heard=bob"/><expect npc="picky" known="Heard=ann"/></at>
  <never fault="*"/>
</scenario>
