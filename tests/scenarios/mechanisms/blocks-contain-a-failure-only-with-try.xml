<scenario duration="2">
  <npctype name="t">
    <behavior name="work" initial="10" completion_decay="-1">
      <try><talk text="fine" target="no"/></try>
      <catch><talk text="wrong" target="no"/></catch>
      <try>
        <try><call routine="fail"/><talk text="wrong" target="no"/></try>
        <catch><talk text="inner" target="no"/><call routine="fail"/></catch>
        <talk text="wrong" target="no"/>
      </try>
      <catch><talk text="outer" target="no"/></catch>
      <call routine="fail"/>
      <talk text="wrong" target="no"/>
    </behavior>
    <routine name="fail"><locate obj="player"/></routine>
  </npctype>
  <npc id="a" type="t"/>
  <in_order>
    <happened say="fine"/>
    <happened say="inner"/>
    <happened say="outer"/>
    <happened fail="work"/>
  </in_order>
  <never say="wrong"/>
  <never fault="*"/>
</scenario>
