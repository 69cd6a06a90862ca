<scenario duration="20" step="0.3">
  <npctype name="T">
    <var name="on" value="0"/>
    <behavior name="idle" initial="10" loop="yes"><wait duration="600"/></behavior>
    <trigger name="spawn"><talk text="born" target="no"/></trigger>
    <trigger name="tick" while="on" first="1.03" every="2.01"><talk text="tick" target="no"/></trigger>
    <trigger name="once" while="on"><talk text="once" target="no"/></trigger>
    <react event="on"><set name="on" value="1"/></react>
    <react event="off"><set name="on" value="0"/></react>
  </npctype>
  <npc id="a" type="T"/>
  <at time="3"><perceive npc="a" event="on"/></at>
  <at time="8"><perceive npc="a" event="off"/></at>
  <at time="18"><perceive npc="a" event="on"/></at>
  <happened say="born" to="0" times="1"/>
  <happened say="born" times="1"/>
  <happened say="tick" from="4.03" to="4.03"/>
  <happened say="tick" from="6.04" to="6.04"/>
  <happened say="tick" from="19.03" to="19.03"/>
  <happened say="tick" times="3"/>
  <happened say="once" times="2"/>
  <never fault="*"/>
</scenario>
