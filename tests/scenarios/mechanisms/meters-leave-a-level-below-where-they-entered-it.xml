<scenario duration="12">
  <npctype name="t">
    <var name="slope" value="0"/>
    <meter name="fear" max="10" rate="slope">
      <level name="uneasy" at="3" leave="1"/>
      <level name="afraid" at="8" leave="6"/>
    </meter>
    <behavior name="idle" initial="10" loop="yes"><wait duration="100"/></behavior>
    <react event="fear"/>
  </npctype>
  <npc id="a" type="t"/>
  <at time="1"><write npc="a" meters="fear=2.9"/><expect npc="a" levels="fear=none"/></at>
  <at time="2"><write npc="a" meters="fear=3"/><expect npc="a" levels="fear=uneasy"/></at>
  <at time="3"><write npc="a" meters="fear=1"/><expect npc="a" levels="fear=uneasy"/></at>
  <at time="4"><write npc="a" meters="fear=0.9"/><expect npc="a" levels="fear=none"/></at>
  <!-- A leap over a level fires only the one that it lands in. The drift then fires each on the way down. -->
  <at time="5"><write npc="a" meters="fear=9" vars="slope=-2"/></at>
  <in_order npc="a" from="5">
    <happened perceive="fear" type="afraid" to="5"/>
    <happened perceive="fear" type="uneasy" from="6.5" to="6.7"/>
    <happened perceive="fear" type="none" from="9" to="9.2"/>
  </in_order>
  <happened perceive="fear" times="5"/>
  <never fault="*"/>
</scenario>
