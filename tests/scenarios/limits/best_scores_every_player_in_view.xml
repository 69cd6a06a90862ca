<scenario duration="1">
  <npctype name="Sniper"><sight range="40" best="0 - stat(it, 'hp')"/></npctype>
  <npc id="sam" type="Sniper"/>
  <player id="healthy" count="90" pos="0,0,-8" spread="2" hp="100"/>
  <player id="wounded" pos="0,0,-30" hp="5"/>

  <at time="0.9"><expect npc="sam" known="Seen=wounded"/></at>
</scenario>
