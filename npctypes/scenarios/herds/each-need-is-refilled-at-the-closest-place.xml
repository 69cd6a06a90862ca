<scenario duration="130" step="0.1">
  <load path="../../herds"/>
  <npc id="doe" type="herd_deer"
       vars="water_low=0.3, water_high=0.9, food_low=0.3, food_high=0.8, stamina_low=0.3, stamina_high=0.6"/>
  <location id="pond" type="water" pos="10,0,0"/>
  <location id="lake" type="water" pos="-14,0,0"/>
  <location id="meadow" type="food" pos="10,0,10"/>
  <location id="thicket" type="shelter" pos="0,0,10"/>
  <!-- The closest of all, but fenced in. -->
  <location id="trough" type="water" pos="0,0,-5"/>
  <wall from="-1,0,-4" via="1,0,-4; 1,0,-6; -1,0,-6" to="-1,0,-4"/>

  <at time="1"><write npc="doe" meters="water=0.305"/></at>
  <never start="thirsty" to="4.5"/>
  <eventually npc="doe" running="thirsty" near="pond" meters="water=0.89.."/>
  <at time="35"><write npc="doe" meters="food=0.29, stamina=0.29"/></at>
  <eventually npc="doe" running="hungry" near="meadow" meters="food=0.79.." from="35"/>
  <eventually npc="doe" running="tired" near="thicket" meters="stamina=0.59.." from="35"/>
  <happened start="thirsty, hungry, tired" times="3"/>
  <happened complete="thirsty, hungry, tired" times="3"/>
  <!-- It stopped at each high mark, and they drain again. -->
  <at time="130"><expect npc="doe" meters="water=0.7..0.88, food=0.7..0.79, stamina=0.55..0.6"/></at>
  <never fault="*"/>
</scenario>
