<scenario duration="6">
  <npctype name="Ear"><hearing/><react event="heard"><nop/></react></npctype>
  <npctype name="Stomper" parent="Ear">
    <footsteps loudness="1" interval="1" kind="stomp"/>
    <behavior name="cross" initial="1" completion_decay="-1"><moveto x="4" vel="1"/></behavior>
  </npctype>
  <npc id="ear" type="Ear" pos="0,0,5"/>
  <npc id="stomper" type="Stomper"/>
  <happened npc="ear" perceive="heard" type="stomp" source="stomper" times="4"/>
  <never npc="ear" perceive="heard" from="4.3"/>
  <never npc="stomper" perceive="heard"/>
  <never fault="*"/>
</scenario>
