<scenario duration="5">
  <npctype name="Stunned" think="10">
    <meter name="daze" initial="1" rate="-0.25"><level name="dazed" at="0.5"/></meter>
    <proximity range="if(reached(daze, dazed), 1, 10)" interval="0.1"/>
    <react event="near"/>
  </npctype>
  <npc id="ogre" type="Stunned"/>
  <player id="ann" pos="6,0,0"/>

  <happened perceive="near" from="2" to="2.11"/>
</scenario>
