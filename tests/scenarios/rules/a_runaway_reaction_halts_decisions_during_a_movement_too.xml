<!-- N8. -->
<scenario duration="1.2">
  <npctype name="Mirror" think="1">
    <behavior name="walk" initial="1"><move duration="60"/></behavior>
    <behavior name="rest"><wait duration="60"/></behavior>
    <react event="echo" behavior="rest" absolute="100"><percept event="echo"/></react>
  </npctype>
  <npc id="n" type="Mirror"/>
  <at time="0.5"><perceive npc="n" event="echo"/></at>
  <happened fault="too many operations" times="1"/>
  <happened start="rest" from="1" to="1"/>
</scenario>
