<!-- T5. Only the last round's percept is accepted, and by then there is nothing left to interrupt. -->
<scenario duration="3">
  <npctype name="Digger">
    <behavior name="dig" initial="50" completion_decay="-1">
      <loop iterations="2"><wait duration="1"/><percept event="dug"/></loop>
    </behavior>
    <behavior name="cheer"><wait duration="60"/></behavior>
    <react event="dug" condition="now > 1.5" behavior="cheer"/>
  </npctype>
  <npc id="n" type="Digger"/>
  <at time="2"><expect npc="n" running="cheer" needs="dig=0, cheer=75"/></at>
  <never interrupt="dig"/>
  <never fault="*"/>
</scenario>
