<!-- An alert deer runs from the threat until the timer ends. It alerts the herd nearby at once, and one farther off
     as it comes by. -->
<scenario duration="14">
  <load path="../../monsters"/>
  <npc id="deer" type="deer" group="herd"/>
  <npc id="mate" type="deer" pos="5,0,0" group="herd"/>
  <npc id="distant" type="deer" pos="0,0,55" group="herd"/>
  <at time="1"><perceive npc="deer" event="threat" type="alert" pos="0,0,-8"/></at>
  <at time="1.5">
    <expect npc="deer, mate" running="alert" speed="5.6"/>
    <expect npc="distant" running="free"/>
  </at>
  <at time="8"><expect npc="distant" running="alert"/></at>
  <at time="11"><expect npc="deer, mate" far="0,0,-8" beyond="55"/></at>
  <in_order npc="deer">
    <happened call="safe"/>
    <happened call="calming_down" from="11" to="11.2"/>
    <happened complete="alert"/>
  </in_order>
  <happened start="alert" times="3"/>
  <at time="13"><expect npc="deer, mate, distant" running="free"/></at>
  <never call="reaction"/>
  <never fault="*"/>
</scenario>
