<!-- It finds the front door locked, and takes the side gap there and back. Later it tries the door again. -->
<scenario duration="30">
  <load path="../../horror"/>
  <npctype name="Pacer" parent="door_opener" vel="3">
    <behavior name="out" initial="1" completion_decay="-1"><moveto x="8"/><moveto x="0"/></behavior>
  </npctype>
  <bounds from="-4,0,-8" to="12,0,8"/>
  <wall from="4,0,-9" to="4,0,-1"/>
  <wall from="4,0,1" to="4,0,5"/>
  <wall from="4,0,7" to="4,0,9"/>
  <door id="front" from="4,0,-1" to="4,0,1" state="locked"/>
  <npc id="pacer" type="Pacer"/>
  <at time="2"><set_door door="front" state="closed"/></at>
  <at time="18"><expect npc="pacer" near="0,0,0"/><expect entity="front" state="closed"/><force npc="pacer" behavior="out"/></at>
  <happened command="open_door" to="18" times="1"/>
  <eventually to="4" npc="pacer" near="4,0,5.5"/>
  <eventually to="6" npc="pacer" near="8,0,0"/>
  <eventually from="18" entity="front" state="open"/>
  <never fail="*"/>
  <never fault="*"/>
</scenario>
