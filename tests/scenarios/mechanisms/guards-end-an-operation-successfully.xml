<scenario duration="8">
  <npctype name="t" vel="1">
    <var name="stop" value="0"/>
    <behavior name="work" initial="10" completion_decay="-1">
      <moveto x="100" timeout="1.5"/>
      <talk text="timed out" target="no"/>
      <wait duration="100" until="stop"/>
      <talk text="stopped" target="no"/>
      <!-- It holds already, so the animation is never asked for. -->
      <animate name="wave" until="stop"/>
      <!-- The outer guard ends the inner one too. -->
      <loop timeout="2"><wait duration="100" timeout="50"/><talk text="wrong" target="no"/></loop>
    </behavior>
  </npctype>
  <npc id="a" type="t"/>
  <at time="3"><write npc="a" vars="stop=1"/></at>
  <happened say="timed out" from="1.5" to="1.5"/>
  <happened command="cancel" times="1"/>
  <always npc="a" near="1.5,0,0" within="0.1" from="1.6"/>
  <happened say="stopped" from="3" to="3.2"/>
  <happened complete="work" from="5" to="5.2"/>
  <never animate="wave"/>
  <never say="wrong"/>
  <never fault="*"/>
</scenario>
