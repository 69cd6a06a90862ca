<!-- Blows land each swing, send attack and damage, and kill at 0. A wall stops them, and the invincible refuse them. -->
<scenario duration="6">
  <load path="types.xml"/>
  <npc id="ogre" type="Brawler" hp="100" damage="25"/>
  <npc id="imp" type="Brawler" pos="1,0,0" hp="60" damage="4" swing="0.8"/>
  <npc id="walled" type="Brawler" pos="0,0,50"/>
  <wall from="0.5,0,49" to="0.5,0,51"/>
  <player id="p" pos="1,0,50" hp="10"/>
  <at time="0"><strike entity="ogre" by="imp"/><strike entity="walled" by="p" damage="3"/></at>
  <at time="1.2">
    <expect npc="imp" hp="35" hate="ogre=26" heading="90"/>
    <expect npc="ogre" hp="92"/>
    <expect npc="walled" hate="p=4" running="fight"/>
    <set entity="p" invincible="yes"/>
  </at>
  <at time="3"><expect npc="imp" hp="0" alive="no"/><expect npc="ogre" hate=""/><place entity="imp" pos="9,0,0"/><revive entity="imp"/></at>
  <at time="6"><expect npc="imp" hp="60" alive="yes"/></at>
  <happened npc="ogre" hit="imp" times="3"/>
  <never npc="walled" hit="*"/>
  <happened npc="walled" perceive="failed to attack"/>
  <never fault="*"/>
</scenario>
