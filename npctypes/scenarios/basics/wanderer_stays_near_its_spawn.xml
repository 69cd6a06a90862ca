<!-- With no wall or region to turn it, it heads back once it is `roam` metres out. One leg is at most 18 m. -->
<scenario duration="300" step="0.2">
  <load path="../../basics"/>
  <npc id="troll" type="Wanderer" vars="roam=10"/>
  <always npc="troll" near="0,0,0" within="28.5" running="walk"/>
  <eventually npc="troll" from="270" near="0,0,0" within="10"/>
  <never fault="*"/>
</scenario>
