<scenario duration="70">
  <load path="../../sentries"/>
  <npc id="guard" type="sentry"/>
  <player id="ann" pos="0,0,15" standing="5"/>
  <at time="1"><strike entity="guard" by="ann"/></at>
  <in_order>
    <happened start="turn_round" from="1" to="1"/>
    <happened perceive="identified" source="ann"/>
    <happened start="attack" to="3"/>
    <happened hit="ann"/>
    <happened decision="attack" verdict="vetoed" containing="territory"/>
    <happened perceive="forgotten"/>
  </in_order>
  <at time="9"><walk entity="ann" to="0,0,80" speed="3"/></at>
  <always npc="guard" near="0,0,0" within="31"/>
  <at time="70"><expect npc="guard" running="guard" near="0,0,0" hate=""/></at>
  <never fault="*"/>
</scenario>
