<!-- A player stands right behind a pane. The nosalis goes round it, and does not strike at the glass. -->
<scenario duration="6">
  <load path="../../monsters"/>
  <wall from="-4,0,-1" to="4,0,-1" glass="yes"/>
  <npc id="it" type="nosalis" pos="0,0,-0.6"/>
  <player id="ann" pos="0,0,-1.4"/>

  <happened npc="it" hit="ann"/>
  <never fault="*"/>
</scenario>
