<scenario duration="3">
  <operation name="engage"><param name="gear" type="number"/></operation>
  <operation name="choose"/>
  <operation name="using" duration="1"/>
  <npctype name="driver">
    <behavior name="drive" initial="10" completion_decay="-1"><using/><percept event="ready"/></behavior>
    <react event="ready"><engage gear="2"/><choose/></react>
  </npctype>
  <npc id="a" type="driver"/>
  <npc id="shipped" type="fighter" pos="0,0,5"/>
  <player id="ann" pos="0,0,6" standing="-1"/>
  <in_order><happened command="using"/><happened command="engage" from="1"/><happened command="choose"/></in_order>
  <happened npc="shipped" hit="ann"/>
  <never fault="*"/>
</scenario>
