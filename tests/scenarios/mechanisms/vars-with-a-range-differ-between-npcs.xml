<scenario duration="1" seed="3">
  <npctype name="t">
    <var name="size" from="10" to="20"/>
    <behavior name="idle" initial="10" loop="yes"><wait duration="10"/></behavior>
  </npctype>
  <npc id="n" type="t" count="200"/>
  <npc id="pinned" type="t" vars="size=99"/>
  <at time="1">
    <expect npc="n" vars="size=10..20"/>
    <expect npc="n" vars="size=10..12.5" count="30..70"/>
    <expect npc="n" vars="size=17.5..20" count="30..70"/>
    <expect npc="pinned" vars="size=99"/>
  </at>
  <never fault="*"/>
</scenario>
