<!-- A behavior that `forgives` clears the hate list as it starts, and no hate is gained until it ends. -->
<scenario duration="6">
  <player id="ann"/>

  <npctype name="Monk">
    <behavior name="retreat" forgives="yes"><wait duration="2"/></behavior>
    <react event="attack" weight="10"/>
    <react event="bell" behavior="retreat"/>
  </npctype>
  <npc id="monk" type="Monk"/>

  <at time="1"><perceive npc="monk" event="attack" source="ann"/><expect npc="monk" hate="ann=10"/></at>
  <at time="2"><perceive npc="monk" event="bell"/><expect npc="monk" hate=""/></at>
  <at time="3"><perceive npc="monk" event="attack" source="ann"/><expect npc="monk" hate=""/></at>
  <at time="5"><perceive npc="monk" event="attack" source="ann"/><expect npc="monk" hate="ann=10"/></at>
  <never fault="*"/>
</scenario>
