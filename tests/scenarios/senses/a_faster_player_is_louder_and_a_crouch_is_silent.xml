<scenario duration="12">
  <npctype name="Ear"><hearing/><react event="heard"><nop/></react></npctype>
  <npc id="close" type="Ear" pos="0,0,2"/>
  <npc id="distant" type="Ear" pos="0,0,12"/>
  <player id="ann" pos="-2,0,0"/>
  <at time="0"><walk entity="ann" via="2,0,0" to="-2,0,0" speed="0.5" loop="yes"/></at>
  <at time="3"><walk entity="ann" via="2,0,0" to="-2,0,0" speed="1.5" loop="yes"/></at>
  <at time="6"><walk entity="ann" via="4,0,0" to="-4,0,0" speed="5" loop="yes"/></at>
  <at time="9"><set entity="ann" crouching="yes"/></at>
  <never perceive="heard" to="3"/>
  <happened npc="close" perceive="heard" type="footstep" source="ann" from="3" to="6" times="4.."/>
  <never npc="distant" perceive="heard" to="6"/>
  <happened npc="distant" perceive="heard" type="running" source="ann" from="6" to="9" times="4.."/>
  <never perceive="heard" from="9.3"/>
  <never fault="*"/>
</scenario>
