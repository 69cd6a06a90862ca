<!-- A reload replaces the types of the same names while they run. -->
<scenario duration="3">
  <npctype name="Crier">
    <behavior name="cry" initial="1" loop="yes"><talk text="hear ye" target="no"/><wait duration="1"/></behavior>
  </npctype>
  <npc id="n" type="Crier"/>
  <at time="1.5"><reload path="louder.xml"/></at>
  <happened say="hear ye" times="2"/>
  <happened say="HEAR YE" from="1.5" times="2"/>
  <never fault="*"/>
</scenario>
