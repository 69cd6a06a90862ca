<!-- A dog with no path to its leader sniffs where it is, and tries again. -->
<scenario duration="4">
  <load path="../../monsters"/>
  <unwalkable pos="0,0,-20" radius="6"/>
  <character id="handler" pos="0,0,-20" activity="uber_alert"/>
  <npc id="dog" type="dog" leader="handler"/>
  <always npc="dog" running="follow_leader" near="0,0,0" from="0.5"/>
  <happened animate="sniff" times="3..4"/>
  <never fault="*"/>
</scenario>
