<!-- Ann's flashlight goes out, and it follows her steps through the dark while Bob shouts. -->
<scenario duration="7" light="0">
  <load path="../../horror"/>
  <npc id="stalker" type="stalker"/>
  <player id="ann" pos="0,0,-8" flashlight="yes"/>
  <player id="bob" pos="-6,0,0"/>
  <at time="1.5"><set entity="ann" flashlight="no"/><walk entity="ann" via="0,0,-16" to="20,0,-16" speed="4.2"/></at>
  <at time="2" every="0.25"><noise source="bob" loudness="5" kind="shout"/></at>
  <always from="1.5" npc="stalker" running="hunt"/>
  <never perceive="heard" source="bob"/>
  <at time="7"><expect npc="stalker" near="ann" within="8"/></at>
  <never fault="*"/>
</scenario>
