<!-- `obj="target"` is the most hated within `range`, or 10 m. Finding nobody lowers the need by 10 and fails. -->
<scenario duration="2">
  <player id="ann" pos="5,0,0"/>
  <player id="bob" pos="15,0,0"/>
  <npctype name="Seeker">
    <behavior name="seek" completion_decay="45">
      <locate obj="target" range="20" destination="Far"/>
      <locate obj="target"/>
    </behavior>
    <react event="go" behavior="seek" absolute="40"/>
  </npctype>
  <npc id="angry" type="Seeker"/>
  <npc id="calm" type="Seeker"/>

  <at time="1">
    <write npc="angry" hate="ann=1, bob=2"/>
    <perceive npc="angry, calm" event="go"/>
    <expect npc="angry" known="Far=bob" target="ann" needs="seek=-5"/>
    <expect npc="calm" unknown="Far" needs="seek=-15"/>
  </at>
  <never fault="*"/>
</scenario>
