<!-- A Wanderer turns at the edge of its meadow, is attacked, runs its attacker down and calms down again. -->
<scenario duration="20" seed="1">
  <load path="../../basics"/>
  <region id="meadow" from="-20,0,-4" to="20,0,20"/>
  <npc id="troll" type="Wanderer" region="meadow" hp="100"/>
  <player id="ann" pos="-2,0,1" hp="30"/>

  <at time="0"><expect npc="troll" running="walk" needs="walk=50, turn=0, fight=0, chase=0"/></at>
  <at time="3"><expect npc="troll" running="turn" needs="turn=100" outside="meadow"/></at>
  <at time="6"><expect npc="troll" running="walk" needs="turn=0" inside="meadow"/></at>

  <at time="7">
    <perceive npc="troll" event="attack" source="ann"/>
    <expect npc="troll" running="fight" needs="fight=150"/>
  </at>
  <at time="8">
    <strike entity="troll" by="ann" damage="10" attack="no"/>
    <expect npc="troll" needs="fight=160" hate="ann=10"/>
    <walk entity="ann" to="-2,0,10" speed="6"/>
  </at>
  <at time="9"><expect npc="troll" running="chase" needs="fight=160, chase=185"/></at>
  <at time="11"><expect npc="troll" running="fight" needs="fight=160, chase=0" near="ann" within="2"/></at>

  <at time="20">
    <expect entity="ann" alive="no"/>
    <expect npc="troll" running="walk" needs="walk=50, fight=20" hate=""/>
  </at>
  <never fault="*"/>
</scenario>
