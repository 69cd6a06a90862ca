<npctype name="Crow">
  <behavior name="shriek" initial="2" loop="yes"><talk text="CAW" target="no"/><wait duration="1"/></behavior>
</npctype>
