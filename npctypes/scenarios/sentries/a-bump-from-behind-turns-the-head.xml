<scenario duration="8">
  <load path="../../sentries"/>
  <npc id="guard" type="sentry"/>
  <character id="cook" pos="0.5,0,6"/>
  <at time="0"><walk entity="cook" to="0.5,0,0.5"/></at>
  <never perceive="noticed" to="3.3"/>
  <eventually npc="guard" looking="cook" from="3.3" to="4"/>
  <happened perceive="identified" source="cook" from="4" to="4.6"/>
  <happened decision="attack" verdict="vetoed"/>
  <always npc="guard" running="guard"/>
  <never fault="*"/>
</scenario>
