<!-- Nothing is between them. On a slope of 1.5 m they still count. -->
<scenario duration="2">
  <npctype name="Sheep" allow="no-start"><neighbours range="3" avoid_within="2" among="all"/></npctype>
  <npc id="below" type="Sheep"/>
  <npc id="above" type="Sheep" pos="1,28,0"/>
  <npc id="downhill" type="Sheep" pos="50,0,0"/>
  <npc id="uphill" type="Sheep" pos="51,1.5,0"/>
  <never npc="below, above" command="steer"/>
  <happened npc="downhill" command="steer"/>
  <never fault="*"/>
</scenario>
