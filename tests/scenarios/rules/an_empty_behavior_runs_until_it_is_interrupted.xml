<!-- N9. -->
<scenario duration="4">
  <npctype name="Outline" allow="empty-behavior">
    <behavior name="walk" initial="50" completion_decay="-1"/>
    <behavior name="fight" decay="50"/>
    <react event="attack" behavior="fight" delta="75"/>
  </npctype>
  <npc id="n" type="Outline"/>
  <at time="2"><expect npc="n" running="walk" needs="walk=50"/><perceive npc="n" event="attack"/></at>
  <at time="2.9"><expect npc="n" running="fight"/></at>
  <at time="3"><expect npc="n" running="walk"/></at>
  <never complete="*"/>
  <never fault="*"/>
</scenario>
