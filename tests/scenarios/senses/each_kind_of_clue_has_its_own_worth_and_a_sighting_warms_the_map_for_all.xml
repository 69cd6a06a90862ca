<scenario duration="7">
  <npctype name="Seeker">
    <interest name="map" points="spot" reach="100">
      <clue kind="footstep" radius="0" heat="0"/>
      <clue kind="door" radius="6" heat="3"/>
      <clue kind="player" radius="6" heat="9"/>
    </interest>
    <behavior name="pick" completion_decay="-1"><forget place="Best"/><try><locate obj="interest:map" destination="Best"/></try></behavior>
  </npctype>
  <npctype name="Scout" parent="Seeker">
    <sight/>
    <hearing range="50"/>
    <react event="heard"><bump interest="map"/></react>
    <react event="identified"><bump interest="map"/></react>
  </npctype>
  <location id="home" type="spot" pos="1,0,0"/>
  <location id="east" type="spot" pos="15,0,0"/>
  <location id="north" type="spot" pos="0,0,-15"/>
  <npc id="scout" type="Scout" group="pack"/>
  <npc id="mate" type="Seeker" group="pack"/>
  <at time="0.5" every="1"><force npc="mate" behavior="pick"/></at>
  <at time="1"><noise pos="15,0,0" kind="footstep"/></at>
  <at time="2"><expect npc="mate" known="Best=home"/><noise pos="22,0,0" kind="door"/></at>
  <at time="3"><expect npc="mate" known="Best=home"/><noise pos="17,0,0" kind="door"/></at>
  <at time="4"><expect npc="mate" known="Best=east"/><player id="ann" pos="0,0,-13"/></at>
  <at time="5"><expect npc="mate" known="Best=north"/></at>
  <never fault="*"/>
</scenario>
