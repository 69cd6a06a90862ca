<scenario duration="5">
  <npctype name="Bell">
    <behavior name="idle" initial="10" loop="yes"><wait duration="60"/></behavior>
    <trigger name="toll" first="1" every="1"><emote cmd="toll"/></trigger>
  </npctype>
  <npc id="bell" type="Bell"/>

  <at time="1.5"><reload path="edited/bell.xml"/></at>
  <happened npc="bell" trigger="toll" times="1"/>
</scenario>
