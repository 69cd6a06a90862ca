<scenario duration="18">
  <load path="../../horror"/>
  <npctype name="Scarer" parent="stalker, grabber"/>
  <npc id="scarer" type="Scarer"/>
  <player id="ann" pos="0,0,-1.5" hp="30"/>
  <always from="1.2" to="2.7" entity="ann" held="yes" hp="30"/>
  <always from="3.2" to="6.7" entity="ann" held="no" hp="10"/>
  <happened command="grab" times="3"/>
  <at time="18"><expect entity="ann" alive="yes" hp="1"/></at>
  <never fault="*"/>
</scenario>
