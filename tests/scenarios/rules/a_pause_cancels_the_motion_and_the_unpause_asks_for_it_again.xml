<!-- T6. -->
<scenario duration="8">
  <npctype name="Goer">
    <behavior name="go" initial="1" completion_decay="-1"><moveto x="8" vel="2"/></behavior>
  </npctype>
  <npctype name="Strider">
    <behavior name="go" initial="1" completion_decay="-1"><move duration="4" vel="2"/></behavior>
  </npctype>
  <npc id="goer" type="Goer"/>
  <npc id="strider" type="Strider" heading="270"/>
  <at time="1"><pause npc="goer, strider"/></at>
  <at time="3">
    <expect npc="goer, strider" running="go" near="2,0,0" within="0.15"/>
    <unpause npc="goer, strider"/>
  </at>
  <at time="8"><expect npc="goer, strider" running="" near="8,0,0" within="0.15"/></at>
  <happened command="cancel" from="1" to="1" times="2"/>
  <happened command="move_to, advance" from="3" to="3" times="2"/>
  <never interrupt="go"/>
  <never fault="*"/>
</scenario>
