<!-- Three half-second glimpses of an enemy turn the head and do no more. They do not add up. -->
<scenario duration="12">
  <load path="../../sentries"/>
  <npc id="guard" type="sentry"/>
  <player id="ann" pos="0,0,10" standing="-1"/>
  <at time="1" every="2" until="5"><place entity="ann" pos="-5,0,-5"/></at>
  <at time="1.5" every="2" until="5.5"><expect npc="guard" looking="ann"/><place entity="ann" pos="0,0,10"/></at>
  <happened perceive="noticed" to="8" times="3"/>
  <never perceive="identified" to="8"/>
  <never decision="attack" to="8"/>
  <always npc="guard" running="guard" hate="" unknown="Seen, Foe" to="8"/>

  <!-- Staying in view is attacked after the reaction time, 0.75 s, plus at most one check of the eyes. -->
  <at time="8"><expect npc="guard" looking=""/><place entity="ann" pos="-5,0,-5"/></at>
  <happened start="attack" from="8.75" to="9"/>
  <happened hit="ann"/>
  <never fault="*"/>
</scenario>
