<!-- A look outlives its operation, a noise reaches those who hear, and a feed keeps the place of its stimulus. -->
<scenario duration="4">
  <player id="ann" pos="3,0,-3"/>

  <npctype name="Crier">
    <behavior name="act" initial="50" completion_decay="-1">
      <locate obj="player"/>
      <look at="Active" for="2"/>
      <wait duration="1"/>
      <noise loudness="2" kind="shout"/>
    </behavior>
  </npctype>
  <npc id="crier" type="Crier"/>

  <npctype name="Listener">
    <hearing range="15"/>
    <meter name="worry"/>
    <react event="heard" type="shout">
      <feed meter="worry" amount="0.25" source="perception"/>
      <teleport to="source(worry)"/>
    </react>
  </npctype>
  <npc id="listener" type="Listener" pos="25,0,0"/>

  <at time="1.9"><expect npc="crier" looking="ann"/></at>
  <at time="3"><expect npc="crier" looking=""/><expect npc="listener" meters="worry=0.25" near="crier"/></at>
  <never fault="*"/>
</scenario>
