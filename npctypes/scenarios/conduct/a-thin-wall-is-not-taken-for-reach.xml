<!-- Ann is 0.6 m away, on the other side. -->
<scenario duration="15" step="0.1">
  <wall from="-3,0,0" to="3,0,0"/>
  <npc id="sentry" type="sentry" pos="0,0,0.3"/>
  <npc id="stalker" type="stalker" pos="0,0,0.3"/>
  <npc id="angel" type="weeping_angel" pos="0,0,0.3"/>
  <npc id="nosalis" type="nosalis" pos="0,0,0.3"/>
  <npc id="harpy" type="harpy" pos="0,0,0.3"/>
  <npc id="raven" type="raven" pos="0,0,0.3"/>
  <player id="ann" pos="0,0,-0.3"/>
  <at time="0" every="3"><strike entity="sentry, stalker, angel, nosalis, harpy" by="ann"/></at>
  <at time="1"><perceive npc="raven" event="cue" type="attack" source="ann"/></at>
  <happened npc="sentry" hit="ann"/><happened npc="stalker" hit="ann"/><happened npc="nosalis" hit="ann"/>
  <happened npc="harpy" hit="ann"/><happened npc="raven" hit="ann"/>
  <eventually npc="angel" far="0,0,0.3" beyond="2"/>
  <never fault="*"/>
</scenario>
