<scenario duration="2">
  <npctype name="Mourner"><react event="death" range="20"/></npctype>
  <npctype name="Seer"><react event="death" range="100"/></npctype>
  <npc id="near" type="Mourner" pos="15,0,0"/>
  <npc id="far" type="Mourner" pos="60,0,0"/>
  <npc id="seer" type="Seer" pos="60,0,0"/>
  <player id="ann"/>

  <at time="0.5"><sleep npc="near, far, seer"/></at>
  <at time="1"><kill entity="ann"/></at>
  <at time="1.5">
    <expect npc="near, seer" asleep="no"/>
    <expect npc="far" asleep="yes"/>
  </at>
</scenario>
