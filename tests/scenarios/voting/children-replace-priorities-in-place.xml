<scenario duration="1">
  <npctype name="parent">
    <decision name="go" max="1" required="0.5">
      <priority name="first" vote="0"/>
      <priority name="second" vote="-2"/>
    </decision>
    <behavior name="go" when="approves(go, self)" loop="yes"><wait duration="9"/></behavior>
  </npctype>
  <npctype name="keen" parent="parent">
    <decision name="go"><priority name="first" vote="2"/></decision>
  </npctype>
  <npctype name="late" parent="parent">
    <decision name="go"><priority name="third" vote="2"/></decision>
  </npctype>
  <npctype name="mild" parent="parent">
    <decision name="go"><priority name="second" vote="1"/></decision>
  </npctype>
  <npctype name="both" parent="mild, late"/>
  <npc id="parent" type="parent"/>
  <npc id="keen" type="keen"/>
  <npc id="late" type="late"/>
  <npc id="mild" type="mild"/>
  <npc id="both" type="both"/>
  <always npc="parent, late" running=""/>
  <!-- They keep the parent's `max` and `required`. -->
  <happened npc="keen" decision="go" verdict="approved_at_once"/>
  <happened npc="mild" decision="go" verdict="approved"/>
  <happened npc="both" decision="go" verdict="approved_at_once" containing="third"/>
  <never fault="*"/>
</scenario>
