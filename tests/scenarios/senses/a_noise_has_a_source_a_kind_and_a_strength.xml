<!-- The strength is the loudness times the share of its reach that is left. -->
<scenario duration="4">
  <npctype name="Ear">
    <hearing range="10"/>
    <var name="level" value="0"/>
    <react event="heard"><set name="level" value="strength"/></react>
  </npctype>
  <npc id="ear" type="Ear"/>
  <player id="ann" pos="4,0,0"/>
  <at time="0"><noise source="ann" kind="cough"/></at>
  <at time="1"><expect npc="ear" known="Heard=ann" vars="level=0.6"/><noise pos="0,0,15" loudness="3" kind="shot"/></at>
  <at time="2"><expect npc="ear" vars="level=1.5" place="Heard" near="0,0,15"/><noise pos="0,0,10.1" kind="too far"/></at>
  <happened perceive="heard" type="cough" source="ann" times="1"/>
  <happened perceive="heard" type="shot" times="1"/>
  <never perceive="heard" from="2"/>
  <never fault="*"/>
</scenario>
