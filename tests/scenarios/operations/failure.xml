<!-- A failure fires the operation's event, or else the behavior's, and ends the behavior with its completion decay. -->
<scenario duration="1">
  <npctype name="Clumsy">
    <behavior name="own" initial="60" completion_decay="70" failure="general">
      <locate obj="unicorn" failure="particular"/>
      <talk text="unreached" target="no"/>
    </behavior>
    <behavior name="inherited" initial="50" completion_decay="-1" failure="general"><movepath path="none"/></behavior>
    <react event="particular" only_interrupt="own"/>
    <react event="general"/>
  </npctype>
  <npc id="oaf" type="Clumsy"/>

  <at time="1"><expect npc="oaf" needs="own=-10, inherited=0"/></at>
  <in_order><happened perceive="particular"/><happened start="inherited"/><happened perceive="general"/></in_order>
  <happened perceive="general" times="1"/>
  <never say="unreached"/>
  <never fault="*"/>
</scenario>
