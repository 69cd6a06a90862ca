<scenario duration="20">
  <npctype name="Dog">
    <sight range="10" fov="90"/>
    <hearing range="6"/>
    <smell/>
    <meter name="worry" max="10"/>
    <behavior name="doze" initial="10" loop="yes">
      <wait duration="60"/>
    </behavior>
    <behavior name="fetch" decay="2" completion_decay="-1">
      <talk text="Woof" target="no"/>
      <navigate to="Ball" vel="1"/>
    </behavior>
    <react event="throw" behavior="fetch" delta="80" remember="Ball"/>
    <react event="damage" weight="1"><feed meter="worry" amount="3"/></react>
  </npctype>
  <wall from="-6,0,-5" to="-1,0,-5"/>
  <npc id="rex" type="Dog"/>
  <npc id="fido" type="Dog" pos="-12,0,8" heading="180"/>
  <player id="ann" pos="-1,0,-2"/>

  <at time="1"><walk entity="ann" to="12,0,-2" speed="2"/></at>
  <at time="5"><perceive npc="rex" event="throw" source="ann" pos="0,0,8"/></at>
  <at time="6"><perceive npc="rex" event="damage" source="ann" amount="7"/></at>
</scenario>
