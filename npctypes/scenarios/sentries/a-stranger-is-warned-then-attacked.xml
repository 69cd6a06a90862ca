<scenario duration="40">
  <load path="../../sentries"/>
  <npc id="guard" type="sentry" heading="10"/>
  <player id="ann" pos="0,0,-18" hp="30"/>
  <!-- Votes 1, 0, 1 outside the guarded ground, and 1, 2, 1 on it. -->
  <happened start="challenge" to="1" times="1"/>
  <happened decision="attack" verdict="refused" to="6"/>
  <at time="6"><walk entity="ann" to="0,0,-10"/></at>
  <never start="attack" to="10"/>
  <happened start="attack" from="10" to="10.5"/>
  <at time="20"><expect entity="ann" alive="no"/></at>
  <at time="40"><expect npc="guard" running="guard" near="0,0,0" heading="10" hate=""/></at>
  <never fault="*"/>
</scenario>
