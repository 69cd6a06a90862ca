<scenario duration="30">
  <npctype name="parched" parent="townsman"><meter name="thirst" extend="yes" initial="1"/></npctype>
  <location type="well"/>
  <npc id="folk" type="parched" count="5" spread="1"/>
  <happened animate="drink" to="5.9" times="3"/>
  <happened animate="drink" times="5"/>
  <never fault="*"/>
</scenario>
