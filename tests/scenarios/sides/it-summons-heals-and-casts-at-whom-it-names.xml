<scenario duration="3">
  <npctype name="Imp"><behavior name="idle" initial="1"><wait duration="60"/></behavior></npctype>
  <npctype name="T">
    <trigger name="call" first="1"><summon type="Imp" count="2"/></trigger>
    <trigger name="mend" first="2">
      <locate obj="player" destination="Patient"/>
      <heal amount="5"/><heal who="Patient" amount="20"/><cast spell="shield" who="Patient"/>
    </trigger>
  </npctype>
  <npc id="a" type="T" hp="10" max_hp="50"/>
  <player id="ann" pos="3,0,0" hp="40" max_hp="50"/>
  <happened npc="a" trigger="call" from="1" to="1" times="1"/>
  <happened start="idle" times="2"/>
  <happened npc="a" containing="heals a for 5, to 15"/>
  <happened npc="a" containing="to 50"/>
  <happened npc="a" command="cast" containing="target ann"/>
  <never fault="*"/>
</scenario>
