<scenario duration="7">
  <npctype name="Ear">
    <hearing memory="0"/>
    <var name="level" value="0"/>
    <react event="heard"><set name="level" value="strength"/></react>
  </npctype>
  <wall from="-5,0,3" to="5,0,3"/>
  <npc id="ear" type="Ear"/>
  <object id="radio" type="radio" pos="2,0,0"/>
  <at time="0"><sound entity="radio" volume="0.8" full_within="2" silent_beyond="10" kind="music"/></at>
  <at time="1"><expect npc="ear" known="Heard=radio" vars="level=0.8"/><place entity="radio" pos="6,0,0"/></at>
  <at time="2"><expect npc="ear" vars="level=0.4"/><place entity="radio" pos="0,0,6"/></at>
  <at time="3">
    <expect npc="ear" vars="level=0.2"/>
    <sound entity="radio" volume="0.8" multiplier="3" full_within="2" silent_beyond="10" kind="music"/>
  </at>
  <at time="4"><expect npc="ear" vars="level=0.6"/><place entity="radio" pos="10.1,0,0"/></at>
  <at time="5"><expect npc="ear" unknown="Heard"/><place entity="radio" pos="2,0,0"/><sound entity="radio" volume="0"/></at>
  <happened perceive="heard" type="music" to="4" times="16"/>
  <never perceive="heard" from="4.1"/>
  <never fault="*"/>
</scenario>
