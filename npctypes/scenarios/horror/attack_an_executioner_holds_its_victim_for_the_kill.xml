<!-- Ann dies in its grip. Bob's is killed in time, so he lives. -->
<scenario duration="8">
  <load path="../../horror"/>
  <npctype name="Butcher" parent="stalker, executioner"/>
  <npc id="west" type="Butcher"/>
  <npc id="east" type="Butcher" pos="100,0,0"/>
  <player id="ann" pos="0,0,-1.2" hp="60"/>
  <player id="bob" pos="100,0,-1.2" hp="60"/>
  <always from="3.4" to="4" entity="ann, bob" held="yes" hp="26"/>
  <at time="4"><kill entity="east"/></at>
  <at time="5"><expect entity="ann" alive="no" held="no"/><expect entity="bob" held="no" hp="26"/></at>
  <always entity="bob" alive="yes"/>
  <happened command="hold_and_kill" times="2"/>
  <never fault="*"/>
</scenario>
