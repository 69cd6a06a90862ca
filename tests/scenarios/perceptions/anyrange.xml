<!-- `anyrange` comes within 100 m while either moves, at most once in 0.05 s for each metre between them. -->
<scenario duration="30" step="0.25">
  <player id="ann" pos="60,0,0"/>
  <player id="bob" pos="120,0,0"/>

  <npctype name="Lookout">
    <react event="player anyrange" no_timeout="yes"/>
    <react event="owner anyrange" no_timeout="yes"/>
  </npctype>
  <npc id="lookout" type="Lookout"/>
  <npc id="dog" type="Lookout" owner="ann"/>

  <at time="10"><walk entity="ann" to="60,0,1" speed="0.1"/><walk entity="bob" to="120,0,10"/></at>
  <never perceive="*" from="1" to="9.9"/>
  <happened npc="lookout" perceive="player anyrange" from="10" to="20.3" times="4"/>
  <happened npc="dog" perceive="owner anyrange" from="10" to="20.3" times="4"/>
  <never perceive="*" from="21"/>
  <never perceive="*" source="bob"/>
  <never fault="*"/>
</scenario>
