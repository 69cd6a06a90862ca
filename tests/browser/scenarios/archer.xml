<scenario duration="8">
  <npctype name="Archer">
    <var name="arrows" value="3"/>
    <behavior name="watch" initial="10"><wait duration="60"/></behavior>
    <behavior name="shoot" completion_decay="-1">
      <locate obj="player" range="20" where="distance(it) > 3" best="20 - distance(it)" destination="Mark"/>
      <set name="arrows" value="arrows - 1"/>
      <wait duration="2"/>
    </behavior>
    <trigger name="volley" first="2" every="4" behavior="shoot"/>
    <trigger name="restock" when="arrows == 0"><set name="arrows" value="3"/></trigger>
    <trigger name="panic" while="arrows > 0 and hp &lt; 10" behavior="shoot"/>
  </npctype>
  <npc id="archer" type="Archer" hp="40"/>
  <player id="near" pos="2,0,0"/><player id="mid" pos="0,0,-6"/><player id="far" pos="-9,0,0"/>
</scenario>
