<!-- The turn that the border asked for waits until the fight is over, and then finds the way round the wall. -->
<scenario duration="40">
  <load path="../../basics"/>
  <region id="meadow" from="-5,0,-5" to="5,0,5"/>
  <wall from="8,0,-6" to="8,0,6"/>
  <npc id="troll" type="Wanderer" region="meadow"/>
  <player id="ann" pos="12,0,0" hp="20"/>
  <at time="0"><strike entity="troll" by="ann"/></at>
  <in_order npc="troll">
    <happened start="chase"/>
    <happened perceive="out of bounds"/>
    <happened hit="ann"/>
    <happened start="turn"/>
    <happened complete="turn"/>
    <happened start="walk"/>
  </in_order>
  <eventually npc="troll" from="10" to="30" inside="meadow" running="walk"/>
  <never fault="*"/>
</scenario>
