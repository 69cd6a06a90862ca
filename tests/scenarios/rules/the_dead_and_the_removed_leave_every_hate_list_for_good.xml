<!-- H2. With no reaction to `death`, from afar, and while paused. Revival does not bring the entry back. -->
<scenario duration="5">
  <npctype name="Grudging"><react event="attack" weight="1"/></npctype>
  <npc id="far" type="Grudging" pos="500,0,0"/>
  <npc id="paused" type="Grudging"/>
  <player id="dies"/>
  <player id="leaves"/>
  <player id="stays"/>
  <at time="1">
    <broadcast event="attack" source="dies"/>
    <broadcast event="attack" source="leaves"/>
    <broadcast event="attack" source="stays"/>
    <expect npc="far, paused" hate="dies=1, leaves=1, stays=1"/>
    <pause npc="paused"/>
  </at>
  <at time="2">
    <perceive npc="far" event="attack" source="leaves"/>
    <kill entity="dies"/>
    <remove entity="leaves"/>
    <expect npc="far, paused" hate="stays=1"/>
  </at>
  <at time="3"><perceive npc="far" event="attack" source="dies"/><expect npc="far" hate="stays=1"/></at>
  <at time="4"><revive entity="dies"/><expect npc="far, paused" hate="stays=1"/></at>
  <never fault="*"/>
</scenario>
