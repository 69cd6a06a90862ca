<!-- On the way to a threat that it cannot see, the monster looks at a point of interest, then along the path, and at
     the threat once that is in view. -->
<scenario duration="22">
  <load path="../../monsters"/>
  <wall from="-12,0,-18" to="4,0,-18"/>
  <location id="crate" type="interest" pos="-3,0,-5"/>
  <npc id="m" type="nosalis"/>
  <at time="1"><perceive npc="m" event="threat" type="alert" pos="0,0,-24"/></at>
  <at time="3"><expect npc="m" looking="crate" speed="1.5"/></at>
  <at time="10"><expect npc="m" looking="" speed="1.5"/></at>
  <at time="16"><expect npc="m" looking="0,0,-24" speed="1.5"/></at>
  <eventually npc="m" near="0,0,-24" within="2.1"/>
  <happened complete="alert"/>
  <never fault="*"/>
</scenario>
