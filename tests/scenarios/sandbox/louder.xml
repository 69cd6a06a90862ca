<!-- What reload.xml swaps in. -->
<npctype name="Crier">
  <behavior name="cry" initial="1" loop="yes"><talk text="HEAR YE" target="no"/><wait duration="1"/></behavior>
</npctype>
