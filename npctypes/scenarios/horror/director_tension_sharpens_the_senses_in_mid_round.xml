<scenario duration="6">
  <load path="../../horror"/>
  <npc id="stalker" type="stalker" vars="patrol_radius=0"/>
  <player id="ann" pos="0,0,-26"/>
  <at time="1"><noise pos="20,0,0"/></at>
  <at time="3"><expect npc="stalker" unknown="Seen, Heard"/><write director="yes" meters="tension=1"/><noise pos="20,0,0"/></at>
  <at time="3.3"><expect npc="stalker" known="Seen=ann, Heard"/></at>
  <never fault="*"/>
</scenario>
