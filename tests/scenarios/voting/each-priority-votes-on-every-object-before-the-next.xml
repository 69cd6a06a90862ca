<scenario duration="5">
  <npctype name="t">
    <sight/>
    <decision name="go" max="1">
      <priority name="hatred" vote="-standing(it)"/>
      <priority name="room" vote="if(3 > distance(it), -2, 1)"/>
    </decision>
    <behavior name="go" when="approves(go, all_seen)" loop="yes"><wait duration="9"/></behavior>
  </npctype>
  <npc id="a" type="t"/>
  <player id="ann" pos="0,0,-5" standing="-1"/>
  <!-- Votes 1, 1. -->
  <at time="1"><expect npc="a" running="go"/><player id="bob" pos="0,0,-9"/></at>
  <!-- Votes 1, 0, 1, 1: a mean of 0.75. -->
  <at time="2"><expect npc="a" running=""/><place entity="ann" pos="0,0,-2"/></at>
  <happened decision="go" verdict="vetoed" from="2" to="3"/>
  <!-- The first priority reaches the farther player before the second can veto the nearer. -->
  <at time="3"><set entity="bob" standing="-2"/></at>
  <happened decision="go" verdict="approved_at_once" from="3"/>
  <never decision="go" verdict="vetoed" from="3.5"/>
  <never fault="*"/>
</scenario>
