<scenario duration="8">
  <npctype name="lonely" parent="townsman">
    <meter name="loneliness" extend="yes" initial="0.69"/>
    <meter name="hunger"/><meter name="thirst"/><meter name="fatigue"/>
  </npctype>
  <npctype name="content" parent="lonely"><meter name="loneliness"/></npctype>
  <npc id="amy" type="lonely"/>
  <npc id="other" type="content" count="2" spread="1"/>
  <happened animate="talk" times="2"/>
  <at time="6">
    <expect npc="amy" running="seek_company" speed="0" meters="loneliness=..0.1"/>
    <expect npc="other" running="keep_company" known="Friend=amy" speed="0" count="1"/>
  </at>
  <never fault="*"/>
</scenario>
