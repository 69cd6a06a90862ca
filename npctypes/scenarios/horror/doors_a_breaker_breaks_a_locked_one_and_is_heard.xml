<scenario duration="8">
  <load path="../../horror"/>
  <npctype name="Brute" parent="stalker, door_breaker"/>
  <bounds from="-4,0,-8" to="12,0,8"/>
  <wall from="4,0,-9" to="4,0,-1"/>
  <wall from="4,0,1" to="4,0,5"/>
  <wall from="4,0,7" to="4,0,9"/>
  <door id="front" from="4,0,-1" to="4,0,1" state="locked"/>
  <npc id="brute" type="Brute"/>
  <npc id="other" type="stalker" pos="-3,0,7" vars="hearing_range=5, patrol_radius=0"/>
  <at time="0"><noise pos="8,0,0" loudness="2"/></at>
  <in_order><happened command="open_door"/><happened command="break_door"/><happened npc="other" perceive="heard" type="door"/></in_order>
  <at time="6.2"><expect entity="front" state="broken"/><expect npc="brute" near="8,0,0" within="1.1"/></at>
  <never fault="*"/>
</scenario>
