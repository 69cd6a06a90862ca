<!-- N6. A new pass is no switch, so a rival within the margin does not get its turn. -->
<scenario duration="4">
  <npctype name="Base" template="yes">
    <behavior name="rival" growth="60" max="60"><wait duration="60"/></behavior>
  </npctype>
  <npctype name="Loops" parent="Base">
    <behavior name="work" initial="50" completion_decay="20" loop="yes"><emote cmd="pass"/><wait duration="1"/></behavior>
  </npctype>
  <npctype name="Drops" parent="Base">
    <behavior name="work" initial="50" completion_decay="5"><wait duration="1"/></behavior>
  </npctype>
  <npctype name="Clears" parent="Base">
    <behavior name="work" initial="50" completion_decay="-1"><wait duration="1"/></behavior>
  </npctype>
  <npc id="loops" type="Loops"/>
  <npc id="drops" type="Drops"/>
  <npc id="clears" type="Clears"/>
  <at time="3.5">
    <expect npc="loops" running="work" needs="work=50, rival=60"/>
    <expect npc="drops" running="rival" needs="work=45"/>
    <expect npc="clears" running="rival" needs="work=0"/>
  </at>
  <happened npc="loops" command="emote" to="3.5" times="4"/>
  <happened npc="loops" start="work" times="1"/>
  <never npc="loops" complete="work"/>
  <never fault="*"/>
</scenario>
