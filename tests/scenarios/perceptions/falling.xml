<!-- A movement more than 800 m above or below the origin fires the `falling` event, if one is named. -->
<scenario duration="2">
  <npctype name="Plunging">
    <behavior name="act" initial="50" completion_decay="-1"><move duration="1" falling="aaah"/></behavior>
    <react event="aaah"/>
  </npctype>
  <npc id="plunging" type="Plunging" pos="0,-900,0"/>
  <npc id="grounded" type="Plunging"/>

  <happened npc="plunging" perceive="aaah"/>
  <never npc="grounded" perceive="*"/>
  <never fault="*"/>
</scenario>
