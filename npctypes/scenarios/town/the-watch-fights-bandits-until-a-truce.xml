<scenario duration="30">
  <npc id="gate" type="town_watch"/>
  <npc id="tower" type="town_watch" pos="30,0,0"/>
  <npc id="bandit" type="town_bandit" pos="0,0,-8"/>
  <npc id="baker" type="townsman" pos="3,0,0"/>
  <happened npc="gate" hit="bandit" to="5"/>
  <happened npc="bandit" hit="gate" to="5"/>
  <happened npc="tower" hit="bandit" to="12"/>
  <at time="12"><write director="yes" vars="truce=1"/></at>
  <never hit="gate, tower, bandit" from="12.5" to="22"/>
  <at time="22"><write director="yes" vars="truce=0"/></at>
  <happened npc="gate" hit="bandit" from="22"/>
  <never hit="baker"/>
  <never fault="*"/>
</scenario>
