<scenario duration="2">
  <npctype name="Ear"><hearing range="10" min_strength="0.3"/></npctype>
  <npc id="ear" type="Ear"/>
  <at time="0"><noise pos="7.1,0,0"/></at>
  <at time="1"><expect npc="ear" unknown="Heard"/><noise pos="6.9,0,0"/></at>
  <at time="2"><expect npc="ear" known="Heard"/></at>
  <never fault="*"/>
</scenario>
