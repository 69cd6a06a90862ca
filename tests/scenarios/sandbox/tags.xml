<!-- An entity's tags add to its type's, and <set> replaces them all. -->
<scenario duration="4">
  <npctype name="Monk" tags="holy" allow="no-start"/>
  <npctype name="Clerk">
    <var name="holy" value="0"/><var name="lost" value="0"/>
    <behavior name="wait" initial="1" loop="yes"><wait duration="60"/></behavior>
    <react event="check">
      <set name="holy" value="if(is(perception, 'holy'), 1, 0)"/>
      <set name="lost" value="if(is(perception, 'lost'), 1, 0)"/>
    </react>
  </npctype>
  <npc id="clerk" type="Clerk"/>
  <npc id="monk" type="Monk" tags="lost"/>
  <item id="relic" type="bone" tags="old, holy"/>
  <at time="0"><perceive npc="clerk" event="check" source="monk"/><expect npc="clerk" vars="holy=1, lost=1"/></at>
  <at time="1"><perceive npc="clerk" event="check" source="relic"/><expect npc="clerk" vars="holy=1, lost=0"/></at>
  <at time="2">
    <set entity="monk" tags="lost"/>
    <perceive npc="clerk" event="check" source="monk"/><expect npc="clerk" vars="holy=0, lost=1"/>
  </at>
  <at time="3">
    <set entity="monk" tags=""/>
    <perceive npc="clerk" event="check" source="monk"/><expect npc="clerk" vars="holy=0, lost=0"/>
  </at>
  <never fault="*"/>
</scenario>
