<npctype name="Bell">
  <behavior name="idle" initial="10" loop="yes"><wait duration="60"/></behavior>
</npctype>
