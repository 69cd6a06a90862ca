<!-- I3. Nothing is loaded. -->
<scenario duration="1">
  <npctype name="Brisk" parent="Wanderer">
    <react event="attack" behavior="fight" delta="300"/>
  </npctype>
  <npc id="plain" type="Wanderer"/>
  <npc id="brisk" type="Brisk"/>
  <at time="1">
    <perceive npc="plain, brisk" event="attack"/>
    <expect npc="plain" running="fight" needs="walk=50, fight=150"/>
    <expect npc="brisk" running="fight" needs="walk=50, fight=300"/>
  </at>
  <never fault="*"/>
</scenario>
