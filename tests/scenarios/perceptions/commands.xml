<!-- Commands match by their whole name. An owner's sets or clears the target, and only `attack` makes hate. -->
<scenario duration="4">
  <player id="ann"/>
  <character id="rat"/>

  <npctype name="Dog">
    <behavior name="report"><talk text="after $target" target="no"/></behavior>
    <react event="npccmd:self:beg"/>
    <react event="npccmd:global:riot"/>
    <react event="ownercmd:assist"/>
    <react event="ownercmd:stay"/>
    <react event="ownercmd:attack" behavior="report" weight="7"/>
  </npctype>
  <npc id="dog" type="Dog" owner="ann"/>

  <at time="0.5">
    <perceive npc="dog" event="npccmd:self:beg"/>
    <perceive npc="dog" event="npccmd:self:riot"/>
    <broadcast event="npccmd:global:riot"/>
    <broadcast event="npccmd:global:beg"/>
  </at>
  <at time="1"><order npc="dog" command="assist" target="rat"/><expect npc="dog" target="rat" hate=""/></at>
  <at time="2"><order npc="dog" command="stay"/><expect npc="dog" target=""/></at>
  <at time="3"><order npc="dog" command="attack" target="rat"/><expect npc="dog" target="rat" hate="rat=7"/></at>
  <happened perceive="npccmd:self:beg, npccmd:global:riot" times="2"/>
  <happened say="after rat"/>
  <never fault="*"/>
</scenario>
