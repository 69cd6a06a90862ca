<!-- With this many NPCs, checks that found nothing go by a coarse map, which wraps round after 4,096 m. -->
<scenario duration="9">
  <npctype name="Watcher" allow="no-start">
    <var name="far" value="32"/>
    <sight range="far" fov="360" targets="players, corpses"/>
    <hearing range="far"/>
    <react event="seen"/>
    <react event="heard"/>
  </npctype>
  <npc id="idle" type="Watcher" count="120" spread="300" pos="1000,0,1000"/>
  <npc id="near" type="Watcher" pos="-7.9,0,-4103.9"/>
  <npc id="keen" type="Watcher" pos="-500,0,0" vars="far=90"/>
  <player id="ann" pos="0,0,300"/>
  <character id="bob" pos="-7.9,0,-4072"/>
  <object id="radio" type="radio" pos="-67,0,-4103.9"/>

  <at time="1"><place entity="ann" pos="-39.8,0,-4103.9"/></at>
  <at time="2"><place entity="ann" pos="-500,0,89"/></at>
  <at time="3"><noise pos="-7.9,0,-4199" loudness="3"/></at>
  <at time="4"><noise pos="-7.9,0,-4500" loudness="13"/></at>
  <at time="5"><kill entity="bob"/></at>
  <at time="7"><sound entity="radio" silent_beyond="60"/></at>

  <never npc="near, keen" perceive="seen" to="0.9"/>
  <happened npc="near" perceive="seen" source="ann" from="1" to="1.25"/>
  <happened npc="keen" perceive="seen" source="ann" from="2" to="2.25"/>
  <happened npc="near" perceive="heard" from="3" to="3.25"/>
  <happened npc="near" perceive="heard" from="4" to="4.25"/>
  <happened npc="near" perceive="seen" source="bob" from="5" to="5.25"/>
  <happened npc="near" perceive="heard" source="radio" from="7" to="7.25"/>
  <never npc="idle" perceive="*"/>
  <never fault="*"/>
</scenario>
