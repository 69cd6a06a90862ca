<scenario duration="10">
  <npctype name="t">
    <behavior name="work" initial="10" resume="yes" completion_decay="-1">
      <call routine="chime" count="3"/>
    </behavior>
    <routine name="chime">
      <param name="count"/>
      <loop iterations="count"><wait duration="count / 3"/><talk text="ding" target="no"/></loop>
    </routine>
    <behavior name="chat"><wait duration="4"/></behavior>
    <react event="talk" behavior="chat"/>
  </npctype>
  <npc id="a" type="t"/>
  <at time="1.5"><perceive npc="a" event="talk"/></at>
  <in_order>
    <happened say="ding" to="1"/>
    <happened resume="work" from="5.5" to="5.5"/>
    <happened say="ding" from="6" to="6"/>
    <happened say="ding" from="7" to="7"/>
  </in_order>
  <happened say="ding" times="3"/>
  <happened call="chime" times="1"/>
  <never fault="*"/>
</scenario>
