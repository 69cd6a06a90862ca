<!-- I5. -->
<scenario duration="1">
  <npctype name="Part" template="yes">
    <behavior name="idle" initial="1"><wait duration="60"/></behavior>
  </npctype>
  <npc id="n" type="Part"/>
  <at time="1"><expect npc="n" running="idle"/></at>
  <never fault="*"/>
</scenario>
