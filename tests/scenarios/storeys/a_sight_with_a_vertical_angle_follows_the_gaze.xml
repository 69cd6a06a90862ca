<!-- The player is 45° up for all but `far`, for which it is 18°. -->
<scenario duration="2">
  <npctype name="Level" allow="no-start"><sight range="40" vertical_fov="40"/><react event="seen"/></npctype>
  <npctype name="Skyward" parent="Level"><sight extend="yes" pitch="45"/></npctype>
  <npctype name="Gazer" parent="Level">
    <behavior name="gaze" initial="1" loop="yes"><look at="owner"/><wait duration="60"/></behavior>
  </npctype>
  <npctype name="StiffNecked" parent="Gazer"><sight extend="yes" neck="10"/></npctype>
  <npc id="level" type="Level"/>
  <npc id="far" type="Level" pos="0,0,20"/>
  <npc id="skyward" type="Skyward"/>
  <npc id="gazer" type="Gazer" owner="p"/>
  <npc id="stiff" type="StiffNecked" owner="p"/>
  <player id="p" pos="0,10,-10"/>
  <never npc="level, stiff" perceive="seen"/>
  <happened npc="far" perceive="seen"/>
  <happened npc="skyward" perceive="seen"/>
  <happened npc="gazer" perceive="seen"/>
  <never fault="*"/>
</scenario>
