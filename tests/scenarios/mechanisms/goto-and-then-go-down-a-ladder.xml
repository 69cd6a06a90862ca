<scenario duration="8">
  <npctype name="t">
    <var name="skip" value="0"/>
    <behavior name="patrol" initial="10" loop="yes"><wait duration="100"/></behavior>
    <behavior name="search" ladder="mind" rank="1" completion_decay="-1"><wait duration="2"/></behavior>
    <behavior name="sulk" when="skip > 5"><wait duration="2"/></behavior>
    <behavior name="investigate" ladder="mind" rank="2" completion_decay="-1" then="search">
      <wait duration="1"/>
      <if test="skip == 1"><goto behavior="sulk"/></if>
      <if test="skip == 2"><locate obj="player"/></if>
      <talk text="nothing here" target="no"/>
    </behavior>
    <react event="talk" behavior="investigate"/>
  </npctype>
  <npc id="goes_on" type="t"/>
  <npc id="jumps" type="t" vars="skip=1"/>
  <npc id="fails" type="t" vars="skip=2"/>
  <at time="1"><perceive npc="goes_on, jumps, fails" event="talk"/></at>
  <always npc="goes_on" running="search" from="2" to="3.9"/>
  <!-- `goto` takes the place of `then`, and its behavior runs to the end although its test is false. -->
  <always npc="jumps" running="sulk" from="2" to="3.9"/>
  <happened npc="jumps" complete="investigate"/>
  <never npc="jumps" say="nothing here"/>
  <never npc="jumps, fails" start="search"/>
  <always npc="goes_on, jumps, fails" running="patrol" from="4"/>
  <never fault="*"/>
</scenario>
