<scenario duration="9">
  <npctype name="Owl">
    <var name="dark" value="0"/>
    <behavior name="roost" initial="10" loop="yes"><wait duration="60"/></behavior>
    <behavior name="hunt" when="dark > 0" need="50" loop="yes"><wait duration="60"/></behavior>
    <behavior name="dive" decay="4" completion_decay="-1"><wait duration="2"/></behavior>
    <react event="squeak" weight="1"/>
    <react event="squeak" behavior="dive" delta="90"/>
  </npctype>
  <npc id="owl" type="Owl"/>
  <player id="mouse" pos="2,0,0"/>
  <at time="2"><write npc="owl" vars="dark=1"/></at>
  <at time="4.37"><perceive npc="owl" event="squeak" source="mouse"/></at>
</scenario>
