<!-- R2. With no `oper`, standing is not compared. -->
<scenario duration="2">
  <npctype name="Snob">
    <behavior name="note"><wait duration="60"/></behavior>
    <react event="talk" faction_diff="10" oper="&gt;" behavior="note" delta="1"/>
    <react event="talk" faction_diff="10" oper="&lt;" behavior="note" delta="10"/>
    <react event="talk" behavior="note" delta="100"/>
  </npctype>
  <npc id="n" type="Snob"/>
  <player id="above" standing="11"/>
  <player id="level" standing="10"/>
  <player id="below" standing="9"/>
  <at time="1">
    <perceive npc="n" event="talk" source="level"/>
    <expect npc="n" needs="note=100"/>
    <perceive npc="n" event="talk" source="above"/>
    <expect npc="n" needs="note=201"/>
    <perceive npc="n" event="talk" source="below"/>
    <expect npc="n" needs="note=311"/>
  </at>
  <never fault="*"/>
</scenario>
