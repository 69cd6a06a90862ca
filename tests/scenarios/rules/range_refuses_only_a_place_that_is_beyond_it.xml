<!-- R2. -->
<scenario duration="2">
  <npctype name="Ear">
    <behavior name="note"><wait duration="60"/></behavior>
    <react event="near" range="5" behavior="note" delta="1"/>
    <react event="anywhere" behavior="note" delta="10"/>
  </npctype>
  <npc id="n" type="Ear" pos="100,0,0"/>
  <player id="far" pos="100,0,6"/>
  <at time="1">
    <perceive npc="n" event="near" pos="105.1,0,0"/>
    <perceive npc="n" event="near" source="far"/>
    <expect npc="n" needs="note=0"/>
    <perceive npc="n" event="near" pos="103,0,4"/>
    <perceive npc="n" event="near"/>
    <perceive npc="n" event="anywhere" pos="-5000,0,0"/>
    <expect npc="n" needs="note=12"/>
  </at>
  <never fault="*"/>
</scenario>
