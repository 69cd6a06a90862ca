<scenario duration="600" step="0.1">
  <location id="well" type="well" pos="0,0,0"/>
  <location type="table" pos="10,0,0"/>
  <location type="bed" pos="-10,0,0" count="3" spread="4"/>
  <npc id="folk" type="townsman" count="12" spread="5"/>
  <happened animate="eat" times="20.."/>
  <happened animate="drink" times="30.."/>
  <happened animate="sleep" times="12.."/>
  <happened animate="talk" times="20.."/>
  <at time="600"><expect npc="folk" meters="hunger=..0.99, thirst=..0.99" count="10.."/></at>
  <never fault="*"/>
</scenario>
