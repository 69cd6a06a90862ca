<!-- I2. Values are compared as parsed. Any other difference makes it a second reaction. -->
<scenario duration="2">
  <npctype name="Parent">
    <behavior name="note"><wait duration="60"/></behavior>
    <react event="attack" behavior="note" range="5" inactive_only="yes" delta="1000" weight="9"/>
    <react event="poke" behavior="note" range="5" delta="10"/>
  </npctype>
  <npctype name="Child" parent="Parent">
    <react inactive_only="TRUE" range=" 5.0 " event="attack" behavior="note" absolute="1" weight="2"/>
    <react event="poke" behavior="note" range="6" delta="100"/>
  </npctype>
  <npc id="n" type="Child"/>
  <player id="ann"/>
  <at time="1">
    <perceive npc="n" event="attack" source="ann"/>
    <perceive npc="n" event="poke"/>
    <expect npc="n" needs="note=111" hate="ann=2"/>
  </at>
  <never fault="*"/>
</scenario>
