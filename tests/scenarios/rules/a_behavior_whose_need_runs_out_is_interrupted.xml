<!-- N4. It needs no rival for that. -->
<scenario duration="3">
  <npctype name="Tiring">
    <behavior name="run" initial="10" decay="5"><wait duration="60"/></behavior>
  </npctype>
  <npc id="n" type="Tiring"/>
  <at time="1.95"><expect npc="n" running="run"/></at>
  <at time="3"><expect npc="n" running="" needs="run=0"/></at>
  <happened interrupt="run" from="2" to="2"/>
  <never fault="*"/>
</scenario>
