<!-- N6. Even a `loop` behavior ends. An operation's own event stands in for the behavior's. -->
<scenario duration="2">
  <npctype name="Seeker">
    <behavior name="seek" initial="50" completion_decay="45" loop="yes" failure="gave up">
      <wait duration="1"/>
      <locate obj="player"/>
      <talk text="found" target="no"/>
    </behavior>
    <behavior name="sulk"><wait duration="60"/></behavior>
    <react event="gave up" only_interrupt="seek" behavior="sulk" delta="10"/>
    <react event="nobody" only_interrupt="seek" behavior="sulk" delta="20"/>
  </npctype>
  <npctype name="Exact" parent="Seeker">
    <behavior name="seek" initial="50" completion_decay="-1" failure="gave up">
      <wait duration="1"/>
      <locate obj="player" failure="nobody"/>
    </behavior>
  </npctype>
  <npc id="seeker" type="Seeker"/>
  <npc id="exact" type="Exact"/>
  <at time="1">
    <expect npc="seeker" running="sulk" needs="seek=5, sulk=10"/>
    <expect npc="exact" running="sulk" needs="seek=0, sulk=20"/>
  </at>
  <happened fail="seek" times="2"/>
  <never say="found"/>
  <never fault="*"/>
</scenario>
