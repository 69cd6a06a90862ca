<!-- R2. Unless the reaction says otherwise. What comes from no entity always gets through. -->
<scenario duration="2">
  <npctype name="Aloof">
    <behavior name="note"><wait duration="60"/></behavior>
    <react event="poke" behavior="note" delta="1"/>
    <react event="poke" when_invisible="yes" behavior="note" delta="10"/>
    <react event="poke" when_invincible="yes" behavior="note" delta="100"/>
  </npctype>
  <npc id="unseen" type="Aloof" invisible="yes"/>
  <npc id="unhurt" type="Aloof" invincible="yes"/>
  <player id="ann"/>
  <at time="1">
    <perceive npc="unseen, unhurt" event="poke" source="ann"/>
    <expect npc="unseen" needs="note=10"/>
    <expect npc="unhurt" needs="note=100"/>
    <perceive npc="unseen, unhurt" event="poke"/>
    <expect npc="unseen" needs="note=121"/>
    <expect npc="unhurt" needs="note=211"/>
  </at>
  <never fault="*"/>
</scenario>
