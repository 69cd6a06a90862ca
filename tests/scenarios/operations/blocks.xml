<!-- `<with>` puts its variable back, `timeout` and `until` end an operation well, and `<goto>` skips what is left. -->
<scenario duration="10" step="0.1">
  <animation name="yawn" duration="1.5"/>
  <npctype name="Sleeper">
    <var name="pace" value="1"/>
    <var name="mood" text="fresh"/>
    <behavior name="day" initial="50" completion_decay="-1">
      <with name="pace" value="3"><call routine="stroll" seconds="2"/></with>
      <set name="mood" text="tired at ${pace}"/>
      <wait duration="60" until="now >= 4"/>
      <goto behavior="night"/>
      <talk text="unreached" target="no"/>
    </behavior>
    <behavior name="night"><animate name="yawn" toward="spawn"/></behavior>
    <routine name="stroll"><param name="seconds"/><moveto x="99" vel="pace" timeout="seconds"/></routine>
  </npctype>
  <npc id="sleeper" type="Sleeper"/>

  <at time="3"><expect npc="sleeper" near="6,0,0" within="0.01" vars="pace=1" texts="mood=tired at 1"/></at>
  <happened start="night" from="4" to="4"/>
  <happened animate="yawn" containing="toward 0,0,0"/>
  <happened complete="night" from="5.5" to="5.7"/>
  <never say="unreached"/>
  <never fault="*"/>
</scenario>
