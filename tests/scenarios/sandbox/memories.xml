<!-- A group's memories, resource and buildings, and its interest map. -->
<scenario duration="5">
  <npctype name="Scout" allow="no-start">
    <interest name="spots" points="nook"/>
    <behavior name="survey" completion_decay="-1">
      <locate obj="tribe:resource" destination="Ore"/>
      <locate obj="building:hut" destination="Hut"/>
      <locate obj="interest:spots" destination="Best"/>
    </behavior>
    <react event="survey" behavior="survey"/>
  </npctype>
  <group id="clan" home="3,0,3" resource="ore"><memory name="ore" pos="9,0,9"/></group>
  <building id="hut" type="hut" group="clan" pos="-4,0,0"/>
  <location id="dull" type="nook" pos="5,0,0"/>
  <location id="warm" type="nook" pos="0,0,-12"/>
  <npc id="n" type="Scout" group="clan"/>
  <at time="1"><perceive npc="n" event="survey"/><expect npc="n" known="Hut=hut" place="Best" near="dull"/></at>
  <at time="2"><bump interest="spots" group="clan" pos="0,0,-12" heat="9"/></at>
  <at time="3">
    <perceive npc="n" event="survey"/>
    <expect npc="n" place="Best" near="warm"/>
    <expect npc="n" place="Ore" near="9,0,9"/>
    <expect group="clan" near="3,0,3" within="0" leader="n"/>
  </at>
  <never fault="*"/>
</scenario>
