<!-- R2. -->
<scenario duration="2">
  <npctype name="Mortal">
    <behavior name="note" when_dead="yes"><wait duration="60"/></behavior>
    <react event="call" behavior="note" delta="1"/>
    <react event="call" when_dead="yes" behavior="note" delta="10"/>
  </npctype>
  <npc id="n" type="Mortal"/>
  <at time="1">
    <perceive npc="n" event="call"/>
    <expect npc="n" needs="note=11"/>
    <kill entity="n"/>
    <perceive npc="n" event="call"/>
    <expect npc="n" needs="note=21"/>
  </at>
  <never fault="*"/>
</scenario>
