<scenario duration="3">
  <npctype name="Porter" vel="1" safe_areas="ignore">
    <behavior name="carry" initial="10"><moveto x="100"/></behavior>
  </npctype>
  <npc id="pat" type="Porter"/>

  <at time="1"><reload path="edited/porter.xml"/></at>
  <at time="1.5"><expect npc="pat" speed="3"/></at>
</scenario>
