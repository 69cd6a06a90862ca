<!-- In a small yard it keeps bumping into walls, and walks on each time. -->
<scenario duration="60">
  <load path="../../basics"/>
  <wall from="-4,0,-4" via="4,0,-4; 4,0,4; -4,0,4" to="-4,0,-4"/>
  <region id="yard" from="-4,0,-4" to="4,0,4"/>
  <npc id="troll" type="Wanderer"/>
  <always npc="troll" inside="yard" running="walk, turn"/>
  <happened perceive="collision" times="8..20"/>
  <happened complete="turn" times="8..20"/>
  <eventually npc="troll" from="50" speed="1.5"/>
  <never fault="*"/>
</scenario>
