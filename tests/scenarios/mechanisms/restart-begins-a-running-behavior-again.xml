<scenario duration="10">
  <npctype name="t">
    <var name="pace" value="1"/>
    <behavior name="listen" completion_decay="-1" resume="yes">
      <talk text="what was that?" target="no"/>
      <with name="pace" value="2 * pace"><wait duration="3"/></with>
    </behavior>
    <react event="talk" type="loud" behavior="listen" restart="yes"/>
    <react event="talk" type="soft" behavior="listen"/>
  </npctype>
  <npc id="again" type="t"/>
  <npc id="once" type="t"/>
  <at time="1"><perceive npc="again, once" event="talk" type="loud"/></at>
  <at time="3"><perceive npc="again" event="talk" type="loud"/><perceive npc="once" event="talk" type="soft"/></at>
  <at time="3.5"><expect npc="again" vars="pace=2"/></at>
  <happened npc="again" say="what was that?" times="2"/>
  <happened npc="again" complete="listen" from="6" to="6"/>
  <happened npc="once" say="what was that?" times="1"/>
  <happened npc="once" complete="listen" from="4" to="4"/>
  <never fault="*"/>
</scenario>
