<!-- H4. -->
<scenario duration="2">
  <npctype name="Fighter">
    <behavior name="idle" initial="15"><wait duration="60"/></behavior>
    <behavior name="fight" initial="40"><locate obj="target"/><melee/></behavior>
  </npctype>
  <npc id="n" type="Fighter"/>
  <at time="0.1"><expect npc="n" needs="fight=30"/></at>
  <at time="0.4"><expect npc="n" running="idle" needs="fight=10"/></at>
  <happened fail="fight" times="3"/>
  <never fault="*"/>
</scenario>
