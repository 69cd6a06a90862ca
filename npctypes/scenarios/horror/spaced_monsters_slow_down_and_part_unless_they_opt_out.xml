<!-- Each pair sets out from one spot for one goal. -->
<scenario duration="6">
  <load path="../../horror"/>
  <npctype name="Marcher" parent="spaced">
    <behavior name="march" initial="1"><moveto z="-100" vel="2"/></behavior>
  </npctype>
  <npc id="polite" type="Marcher" group="a" count="2"/>
  <npc id="slow" type="Marcher" group="b" count="2" vars="avoid_distance=0"/>
  <npc id="swarm" type="Marcher" group="c" count="2" vars="avoid_distance=0, slow_distance=0"/>
  <always from="3" npc="polite1" far="polite2" beyond="0.9"/>
  <always from="0.5" npc="slow" speed="1..1.4" near="slow1" within="0.6"/>
  <always from="0.5" npc="swarm" speed="2" near="swarm1" within="0.01"/>
  <never fault="*"/>
</scenario>
