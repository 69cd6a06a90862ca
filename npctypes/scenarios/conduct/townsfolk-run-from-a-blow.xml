<!-- They go back to their day afterwards. A child type that fights back does not run when it has won. -->
<scenario duration="25" clock="08:00">
  <npctype name="militia" parent="villager">
    <behavior name="fight" completion_decay="-1"><engage/></behavior>
    <react event="damage" behavior="fight" absolute="100" weight="1"/>
  </npctype>
  <npc id="farmer" type="villager"/><npc id="baker" type="townsman"/>
  <player id="ann" pos="1,0,0"/>
  <npc id="brave" type="militia" pos="100,0,0"/><player id="bob" pos="101,0,0" hp="40"/>

  <at time="0.5"><strike entity="farmer, baker" by="ann"/><strike entity="brave" by="bob"/></at>
  <at time="6"><expect npc="farmer, baker" far="ann" beyond="13"/></at>
  <at time="25"><expect npc="farmer, brave" running="work"/><expect npc="baker" not_running="run_from_harm"/></at>

  <happened npc="brave" hit="bob" times="4"/>
  <never npc="brave" start="run_from_harm"/>
  <never fault="*"/>
</scenario>
