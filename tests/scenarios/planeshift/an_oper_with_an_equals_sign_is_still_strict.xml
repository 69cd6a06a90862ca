<scenario duration="1">
  <npctype name="Host" allow="ignored-attribute">
    <behavior name="stand" initial="10"><wait duration="9"/></behavior>
    <react event="talk" oper=">=" faction_diff="5"><talk text="Welcome, $target."/></react>
    <react event="talk" oper="&lt;=" faction_diff="5"><talk text="Go away, $target."/></react>
  </npctype>
  <npc id="n" type="Host"/>
  <player id="low" standing="4"/>
  <player id="equal" standing="5"/>
  <player id="high" standing="6"/>
  <at time="0.1"><perceive npc="n" event="talk" source="low"/></at>
  <at time="0.2"><perceive npc="n" event="talk" source="equal"/></at>
  <at time="0.3"><perceive npc="n" event="talk" source="high"/></at>
  <happened say="Go away, low."/>
  <happened say="Welcome, high."/>
  <happened command="say" times="2"/>
  <never fault="*"/>
</scenario>
