<scenario duration="1">
  <npctype name="t">
    <var name="a" value="0"/>
    <var name="b" value="0"/>
    <var name="c" value="0"/>
    <decision name="go">
      <priority name="first" vote="a"/>
      <priority name="second" vote="b"/>
      <priority name="third" vote="c"/>
    </decision>
    <behavior name="go" when="approves(go, self)" loop="yes"><wait duration="9"/></behavior>
  </npctype>
  <npc id="above" type="t" vars="a=2, b=2, c=1"/>
  <npc id="equal" type="t" vars="a=2, b=2, c=-1"/>
  <npc id="below" type="t" vars="a=1, b=1, c=0.9"/>
  <!-- The median of these would approve, and so would their mean if 9 were not cut to 2. -->
  <npc id="median" type="t" vars="a=1, b=1, c=-1"/>
  <npc id="cut" type="t" vars="a=9, b=0, c=0"/>
  <always npc="above, equal" running="go"/>
  <always npc="below, median, cut" running=""/>
  <happened npc="equal" decision="go" verdict="approved"/>
  <happened npc="below" decision="go" verdict="refused"/>
  <!-- A vote that equals the default minimum or maximum ends nothing. -->
  <never decision="go" verdict="vetoed, approved_at_once"/>
  <never fault="*"/>
</scenario>
