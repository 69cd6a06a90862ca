<!-- T5. All at 1 s: `work` still runs when the bell rings, and it completes rather than being interrupted. -->
<scenario duration="2">
  <npctype name="Worker">
    <behavior name="work" initial="50" completion_decay="-1">
      <percept event="bell" delayed="1"/>
      <wait duration="1"/>
    </behavior>
    <behavior name="leave"><wait duration="60"/></behavior>
    <react event="bell" only_interrupt="work" behavior="leave"/>
  </npctype>
  <npc id="n" type="Worker"/>
  <in_order from="1" to="1">
    <happened perceive="bell"/>
    <happened complete="work"/>
    <happened start="leave"/>
  </in_order>
  <never interrupt="work"/>
  <never fault="*"/>
</scenario>
