<scenario duration="3">
  <npctype name="Echo" think="2">
    <behavior name="walk" initial="10"><moveto z="50"/></behavior>
    <trigger name="bell" first="1"><nop/></trigger>
    <react event="echo"><percept event="echo"/></react>
  </npctype>
  <npc id="echo" type="Echo"/>

  <at time="0.5"><perceive npc="echo" event="echo"/></at>
  <happened fault="too many operations" times="1"/>
  <happened trigger="bell" from="2" to="2"/>
</scenario>
