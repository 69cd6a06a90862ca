<!-- Disturbed turns the gaze for a while. Nothing is animated or interrupted, and a stroll goes on. -->
<scenario duration="6">
  <load path="../../monsters"/>
  <npctype name="Walker" parent="nosalis">
    <routine name="idling"><moveto x="0" z="-30"/></routine>
  </npctype>
  <npc id="m" type="Walker"/>
  <at time="1"><perceive npc="m" event="threat" type="disturbed" pos="8,0,-8"/></at>
  <at time="2"><expect npc="m" looking="8,0,-8"/></at>
  <at time="4.5"><expect npc="m" looking=""/></at>
  <always npc="m" running="free" speed="1.5" from="0.5"/>
  <never animate="*"/>
  <never interrupt="*"/>
  <never fault="*"/>
</scenario>
