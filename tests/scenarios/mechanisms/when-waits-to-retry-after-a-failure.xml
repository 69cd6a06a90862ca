<scenario duration="14">
  <npctype name="t">
    <var name="dry" value="1"/>
    <behavior name="idle" initial="10" loop="yes"><wait duration="100"/></behavior>
    <behavior name="drink" when="dry" retry="4">
      <locate obj="well"/>
      <set name="dry" value="0"/>
    </behavior>
  </npctype>
  <npc id="a" type="t"/>
  <at time="3"><expect npc="a" running="idle" needs="drink=0"/></at>
  <at time="9"><location type="well" pos="5,0,0"/></at>
  <in_order>
    <happened fail="drink" to="0"/>
    <happened fail="drink" from="4" to="4"/>
    <happened fail="drink" from="8" to="8"/>
    <happened complete="drink" from="12" to="12"/>
  </in_order>
  <happened start="drink" times="4"/>
  <never fault="*"/>
</scenario>
