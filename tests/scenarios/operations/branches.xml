<!-- `<if>`, `<elif>` and `<else>` pick one block. `<while>` tests before each round. `<catch>` follows only a failure. -->
<scenario duration="6" step="0.5">
  <npctype name="Counter">
    <var name="n" value="0"/>
    <behavior name="count" initial="50" completion_decay="-1">
      <while test="3 > n">
        <if test="n == 0"><talk text="none" target="no"/></if>
        <elif test="n == 1"><talk text="one" target="no"/></elif>
        <else><talk text="many" target="no"/></else>
        <set name="n" value="n + 1"/>
        <wait duration="1"/>
      </while>
      <try><nop/></try>
      <catch><talk text="unreached" target="no"/></catch>
      <try><locate obj="unicorn"/><talk text="unreached" target="no"/></try>
      <catch><talk text="caught" target="no"/></catch>
    </behavior>
  </npctype>
  <npc id="counter" type="Counter"/>

  <in_order><happened say="none"/><happened say="one"/><happened say="many"/><happened say="caught" from="3" to="3"/></in_order>
  <happened command="say" times="4"/>
  <never fault="*"/>
</scenario>
