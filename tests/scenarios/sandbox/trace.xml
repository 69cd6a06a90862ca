<!-- The text trace: repeats are counted, re-aims are hidden, votes are shown, and speech stays on its line. -->
<scenario duration="4">
  <npctype name="Hound" allow="no-start">
    <sight fov="360"/>
    <decision name="pounce"><priority name="hunger" vote="2"/><priority name="fear" vote="0"/></decision>
    <behavior name="chase" completion_decay="-1">
      <talk text="&quot;Woof&quot;&#10;   9.00 hound start fake" target="no"/>
      <chase type="target" vel="1"/>
    </behavior>
    <react event="seen" behavior="chase" condition="approves(pounce, Seen)"/>
  </npctype>
  <npc id="hound" type="Hound"/>
  <player id="p" pos="0,0,-8"/>
  <at time="0"><walk entity="p" to="9,0,-8"/></at>
  <happened command="move_to" times="1"/>
  <happened decision="pounce" verdict="approved" times="10.."/>
  <happened containing="fear on p=0"/>
  <never fault="*"/>
</scenario>
