<!-- Nor can two that arm each other hang a tick. -->
<scenario duration="0.9">
  <npctype name="T">
    <var name="side" value="0"/>
    <behavior name="idle" initial="10" loop="yes"><wait duration="600"/></behavior>
    <trigger name="always" every="0"><talk text="now" target="no"/></trigger>
    <trigger name="ping" while="side == 0"><set name="side" value="1"/></trigger>
    <trigger name="pong" while="side == 1"><set name="side" value="0"/><talk text="pong" target="no"/></trigger>
  </npctype>
  <npc id="a" type="T"/>
  <happened say="now" times="5"/>
  <happened say="pong" times="1..10"/>
  <never fault="*"/>
</scenario>
