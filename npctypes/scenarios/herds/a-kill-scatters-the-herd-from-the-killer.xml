<!-- The hunter is out of sight. -->
<scenario duration="6">
  <load path="../../herds"/>
  <npc id="deer" type="herd_deer" group="herd" count="3" spread="4"/>
  <player id="ann" pos="0,0,-50"/>
  <at time="1"><kill entity="deer3" by="ann"/></at>
  <at time="6"><expect npc="deer1, deer2" running="fleeing" far="ann" beyond="65"/></at>
  <never fault="*"/>
</scenario>
