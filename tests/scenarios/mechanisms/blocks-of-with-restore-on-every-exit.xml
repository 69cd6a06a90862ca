<scenario duration="8">
  <npctype name="t">
    <var name="pace" value="1"/>
    <var name="exit" value="0"/>
    <behavior name="hurry" initial="10" resume="yes" completion_decay="-1">
      <with name="pace" value="5" timeout="if(exit == 1, 2, 100)">
        <with name="pace" value="pace + 1">
          <wait duration="2"/>
          <if test="exit == 2"><locate obj="player"/></if>
          <if test="exit == 3"><goto behavior="chat"/></if>
          <if test="exit == 1"><wait duration="100"/></if>
        </with>
      </with>
    </behavior>
    <behavior name="chat"><wait duration="3"/></behavior>
    <react event="talk" behavior="chat"/>
  </npctype>
  <npc id="ends" type="t"/>
  <npc id="times_out" type="t" vars="exit=1"/>
  <npc id="fails" type="t" vars="exit=2"/>
  <npc id="jumps" type="t" vars="exit=3"/>
  <npc id="dies" type="t"/>
  <npc id="interrupted" type="t"/>
  <at time="1">
    <expect npc="ends, times_out, fails, jumps, dies, interrupted" vars="pace=6"/>
    <perceive npc="interrupted" event="talk"/>
    <kill entity="dies"/>
  </at>
  <at time="3"><expect npc="ends, times_out, fails, jumps, dies, interrupted" vars="pace=1"/></at>
  <at time="4.5"><expect npc="interrupted" running="hurry" vars="pace=6"/></at>
  <at time="6"><expect npc="interrupted" running="" vars="pace=1"/></at>
  <happened npc="fails" fail="hurry"/>
  <never fault="*"/>
</scenario>
