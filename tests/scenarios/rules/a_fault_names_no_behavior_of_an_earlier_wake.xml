<!-- N8, T2. Both wakes fall in one tick, which must not show. -->
<scenario duration="0.1" step="0.1">
  <npctype name="Mirror">
    <behavior name="begin" initial="1" completion_decay="-1"><percept event="echo" delayed="0.01"/></behavior>
    <react event="echo"><percept event="echo"/></react>
  </npctype>
  <npc id="n" type="Mirror"/>
  <happened fault="in reactions" times="1"/>
</scenario>
