<npctype name="Porter" vel="3" safe_areas="ignore">
  <behavior name="carry" initial="10"><moveto x="100"/></behavior>
</npctype>
