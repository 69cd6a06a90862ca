<!-- A threat that keeps coming from one place keeps the monster inspecting it. It reacts once, and calms down when
     the threats stop. -->
<scenario duration="16">
  <load path="../../monsters"/>
  <npc id="m" type="nosalis"/>
  <at time="1" every="0.5" until="9"><perceive npc="m" event="threat" type="alert" pos="0,0,-5"/></at>
  <always npc="m" running="alert" from="1.1" to="10"/>
  <happened call="reaction" times="1"/>
  <happened complete="alert" to="13" times="1"/>
  <never fault="*"/>
</scenario>
