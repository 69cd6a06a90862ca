<!-- 8, 4, 2 and 1 are left of the loudness, less a tenth for each 10 m. A fourth wall takes no more. -->
<scenario duration="5">
  <npctype name="Ear">
    <hearing range="100" occlusion="0.5"/>
    <var name="level" value="0"/>
    <react event="heard"><set name="level" value="strength"/></react>
  </npctype>
  <wall from="15,0,-5" to="15,0,5"/>
  <wall from="25,0,-5" to="25,0,5"/>
  <wall from="35,0,-5" to="35,0,5"/>
  <wall from="45,0,-5" to="45,0,5"/>
  <npc id="ear" type="Ear"/>
  <at time="0"><noise pos="10,0,0" loudness="8"/></at>
  <at time="1"><expect npc="ear" vars="level=7.9"/><noise pos="20,0,0" loudness="8"/></at>
  <at time="2"><expect npc="ear" vars="level=3.8"/><noise pos="30,0,0" loudness="8"/></at>
  <at time="3"><expect npc="ear" vars="level=1.7"/><noise pos="50,0,0" loudness="8"/></at>
  <at time="4"><expect npc="ear" vars="level=0.5"/></at>
  <never fault="*"/>
</scenario>
