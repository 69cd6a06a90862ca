<scenario duration="1">
  <npctype name="t">
    <var name="a" value="0"/>
    <var name="b" value="0"/>
    <decision name="go" max="1" required="-1">
      <priority name="first" vote="a"/>
      <priority name="second" vote="b"/>
    </decision>
    <behavior name="go" when="approves(go, self)" loop="yes"><wait duration="9"/></behavior>
  </npctype>
  <npc id="vetoes" type="t" vars="a=-2, b=2"/>
  <npc id="insists" type="t" vars="a=2, b=-2"/>
  <npc id="vetoes_last" type="t" vars="a=1, b=-2"/>
  <always npc="vetoes, vetoes_last" running=""/>
  <always npc="insists" running="go"/>
  <happened npc="vetoes" decision="go" verdict="vetoed" containing="first"/>
  <happened npc="insists" decision="go" verdict="approved_at_once" containing="first"/>
  <happened npc="vetoes_last" decision="go" verdict="vetoed" containing="second"/>
  <never npc="vetoes, insists" decision="go" containing="second"/>
  <never fault="*"/>
</scenario>
