<scenario duration="12">
  <npctype name="T">
    <behavior name="idle" initial="10" loop="yes"><wait duration="600"/></behavior>
    <behavior name="low" ladder="l" rank="1" completion_decay="-1"><wait duration="1"/></behavior>
    <behavior name="high" ladder="l" rank="2" initial="50" completion_decay="-1"><wait duration="4"/></behavior>
    <trigger name="hurt" first="1" when="50 > hp" every="5"><talk text="ouch" target="no"/></trigger>
    <trigger name="greet"><locate obj="player" range="5"/><talk text="hello" target="no"/></trigger>
    <trigger name="rise" behavior="low"><talk text="rise" target="no"/></trigger>
    <trigger name="gated" only_interrupt="low"><talk text="gated" target="no"/></trigger>
  </npctype>
  <npc id="a" type="T" hp="100"/>
  <player id="ann" pos="20,0,0"/>
  <at time="2"><set entity="a" hp="10"/></at>
  <at time="6"><place entity="ann" pos="1,0,0"/></at>
  <happened say="ouch" from="2" to="2.2" times="1"/>
  <happened say="ouch" from="7" to="7.2" times="1"/>
  <happened say="hello" from="6" to="6.2"/>
  <happened say="hello" times="1"/>
  <happened say="rise" from="4" to="4.2"/>
  <happened say="rise" times="1"/>
  <happened start="low" from="4" to="4.2"/>
  <happened say="gated" from="4" to="4.4"/>
  <never fault="*"/>
</scenario>
