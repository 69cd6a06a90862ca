<!-- T6. The pause has cancelled its motion already, and the unpause does not bring it back. -->
<scenario duration="4">
  <npctype name="Goer">
    <behavior name="go" initial="1" loop="yes"><move duration="60"/></behavior>
    <behavior name="rot" initial="0.5" when_dead="yes"><wait duration="60"/></behavior>
  </npctype>
  <npc id="n" type="Goer"/>
  <at time="1"><pause npc="n"/></at>
  <at time="2"><kill entity="n"/><expect npc="n" alive="no" running=""/></at>
  <at time="3"><unpause npc="n"/><expect npc="n" running="rot"/></at>
  <happened command="cancel" times="1"/>
  <happened command="advance" times="1"/>
  <never fault="*"/>
</scenario>
