<!-- An invisible NPC ignores what others do, unless a reaction has `when_invisible`. -->
<scenario duration="4">
  <player id="ann"/>

  <npctype name="Spirit">
    <behavior name="act" initial="50" completion_decay="-1">
      <invisible/>
      <wait duration="2"/>
      <visible/>
    </behavior>
    <react event="poke"/>
    <react event="pray" when_invisible="yes"/>
  </npctype>
  <npc id="spirit" type="Spirit"/>

  <at time="1" every="2"><perceive npc="spirit" event="poke" source="ann"/><perceive npc="spirit" event="pray" source="ann"/></at>
  <at time="1"><expect entity="spirit" invisible="yes"/></at>
  <at time="3"><expect entity="spirit" invisible="no"/></at>
  <never perceive="poke" to="2"/>
  <happened perceive="poke" from="3"/>
  <happened perceive="pray" times="2"/>
  <never fault="*"/>
</scenario>
