<!-- A guard gives up on an archer that it cannot get at, and on one that is far beyond its leash. -->
<scenario duration="20">
  <load path="../../basics"/>
  <wall from="8,0,-2" via="12,0,-2; 12,0,2; 8,0,2" to="8,0,-2"/>
  <npc id="guard" type="guard"/>
  <player id="walled" pos="10,0,0"/>
  <player id="distant" pos="0,0,80"/>

  <at time="1"><strike entity="guard" by="walled"/></at>
  <at time="10"><expect npc="guard" running="keep_watch" hate="" near="0,0,0"/></at>
  <at time="11"><strike entity="guard" by="distant"/></at>
  <at time="20"><expect npc="guard" running="keep_watch" hate="" near="0,0,0"/></at>
  <never fault="*"/>
</scenario>
