<!-- T3. All three send within the first second. Each digit is appended to the need as it arrives. -->
<scenario duration="2" step="1">
  <npctype name="Sender">
    <var name="after" value="0"/>
    <var name="digit" value="0"/>
    <behavior name="send" initial="1" completion_decay="-1">
      <wait duration="after"/>
      <percept event="digit" amount="digit" target="all"/>
    </behavior>
  </npctype>
  <npctype name="Receiver">
    <behavior name="note"><wait duration="60"/></behavior>
    <react event="digit" behavior="note" absolute="10 * need(note) + amount"/>
  </npctype>
  <npc id="late" type="Sender" vars="after=0.7, digit=3"/>
  <npc id="first" type="Sender" vars="after=0.3, digit=1"/>
  <npc id="second" type="Sender" vars="after=0.3, digit=2"/>
  <npc id="ear" type="Receiver"/>
  <at time="2"><expect npc="ear" needs="note=123"/></at>
  <happened npc="ear" perceive="digit" from="1" to="1" times="3"/>
  <never fault="*"/>
</scenario>
