<!-- `oper` compares the standing strictly with `faction_diff`. Accepting changes hate by -standing × `weight`. -->
<scenario duration="3">
  <player id="friend" standing="11" pos="50,0,0"/>
  <player id="neutral" standing="10" pos="50,0,0"/>
  <player id="foe" standing="-20" pos="50,0,0"/>
  <player id="ghost" standing="50" invisible="yes" pos="50,0,0"/>
  <player id="saint" standing="50" invincible="yes" pos="50,0,0"/>

  <npctype name="Snob">
    <react event="talk" oper=">" faction_diff="10"/>
  </npctype>
  <npc id="snob" type="Snob"/>

  <npctype name="Zealot">
    <react event="player nearby" oper="&lt;" faction_diff="10" weight="2"/>
  </npctype>
  <npc id="zealot" type="Zealot"/>

  <npctype name="Medium">
    <react event="talk" when_invisible="yes" when_invincible="yes" weight="1"/>
  </npctype>
  <npc id="medium" type="Medium"/>

  <at time="1">
    <place entity="friend, neutral, foe" pos="8,0,0"/>
    <perceive npc="snob" event="talk" source="friend"/>
    <perceive npc="snob" event="talk" source="neutral"/>
    <perceive npc="snob, medium" event="talk" source="ghost"/>
    <perceive npc="snob, medium" event="talk" source="saint"/>
  </at>
  <at time="2">
    <expect npc="snob" hate="friend=0"/>
    <expect npc="zealot" hate="foe=40"/>
    <expect npc="medium" hate="ghost=-50, saint=-50"/>
  </at>
  <never fault="*"/>
</scenario>
