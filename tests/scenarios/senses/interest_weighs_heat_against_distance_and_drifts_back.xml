<!-- At rest the near point scores 0.9 and the far one 0.6. With 2 more, the far one leads for 15 s. -->
<scenario duration="18">
  <npctype name="Seeker">
    <interest name="map" points="spot" reach="50" drift="0.1"/>
    <behavior name="pick" completion_decay="-1"><forget place="Best"/><try><locate obj="interest:map" destination="Best"/></try></behavior>
  </npctype>
  <location id="near" type="spot" pos="5,0,0"/>
  <location id="far" type="spot" pos="-20,0,0"/>
  <location id="beyond" type="spot" pos="0,0,51"/>
  <location id="other" type="well" pos="1,0,0"/>
  <npc id="seeker" type="Seeker" group="pack"/>
  <at time="0.5" every="1"><force npc="seeker" behavior="pick"/></at>
  <at time="1">
    <expect npc="seeker" known="Best=near"/>
    <bump interest="map" group="pack" pos="-20,0,0" heat="2"/>
    <bump interest="map" group="pack" pos="0,0,51" heat="100"/>
  </at>
  <always from="2" to="16" npc="seeker" known="Best=far"/>
  <always from="17" npc="seeker" known="Best=near"/>
  <never fault="*"/>
</scenario>
