<!-- R2. With nothing running, `do_not_interrupt` passes and `only_interrupt` does not. -->
<scenario duration="2">
  <npctype name="Gated">
    <behavior name="eat"><wait duration="60"/></behavior>
    <behavior name="sleep"><wait duration="60"/></behavior>
    <behavior name="play"><wait duration="60"/></behavior>
    <react event="knock" do_not_interrupt="eat, sleep"/>
    <react event="shake" only_interrupt="eat, sleep"/>
  </npctype>
  <npc id="idle" type="Gated"/>
  <npc id="sleeper" type="Gated"/>
  <npc id="player" type="Gated"/>
  <at time="0"><write npc="sleeper" needs="sleep=1"/><write npc="player" needs="play=1"/></at>
  <at time="1"><broadcast event="knock"/><broadcast event="shake"/></at>
  <happened npc="idle, player" perceive="knock" times="2"/>
  <happened npc="sleeper" perceive="shake"/>
  <happened perceive="*" times="3"/>
  <never fault="*"/>
</scenario>
