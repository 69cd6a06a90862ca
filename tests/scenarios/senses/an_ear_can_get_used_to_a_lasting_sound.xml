<scenario duration="12">
  <npctype name="Ear">
    <hearing used_to="5"/>
    <react event="heard"><nop/></react>
  </npctype>
  <npc id="ear" type="Ear"/>
  <object id="radio" type="radio" pos="2,0,0"/>
  <at time="0"><sound entity="radio" kind="music"/></at>
  <!-- The music no longer drowns a fainter noise. -->
  <at time="2"><noise pos="12,0,0" kind="creak"/></at>
  <at time="6"><sound entity="radio" volume="0"/></at>
  <at time="7"><sound entity="radio" kind="music"/></at>
  <happened perceive="heard" type="creak" times="1"/>
  <happened perceive="heard" type="music" to="4.9" times="1"/>
  <happened perceive="heard" type="music" from="5" to="5.5" times="1"/>
  <happened perceive="heard" type="music" from="7" to="7.5" times="1"/>
  <happened perceive="heard" type="music" times="3"/>
  <never fault="*"/>
</scenario>
