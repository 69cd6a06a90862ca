<scenario duration="8">
  <npctype name="Seeker">
    <interest name="map" points="spot" visited="5"/>
    <behavior name="pick" completion_decay="-1"><forget place="Best"/><try><locate obj="interest:map" destination="Best"/></try></behavior>
    <react event="checked"><visit interest="map" at="Best"/></react>
  </npctype>
  <location id="near" type="spot" pos="5,0,0"/>
  <location id="far" type="spot" pos="-20,0,0"/>
  <npc id="first" type="Seeker" group="pack"/>
  <npc id="mate" type="Seeker" group="pack"/>
  <npc id="stranger" type="Seeker"/>
  <at time="0.5" every="1"><force npc="first, mate, stranger" behavior="pick"/></at>
  <at time="1"><perceive npc="first" event="checked"/></at>
  <always from="2" to="6" npc="first, mate" known="Best=far"/>
  <always from="7" npc="first, mate" known="Best=near"/>
  <always from="1" npc="stranger" known="Best=near"/>
  <never fault="*"/>
</scenario>
