<!-- Thirty monsters that hear one shot, each at its own instant, alert each other without an echo and all calm down
     together. -->
<scenario duration="7">
  <load path="../../monsters"/>
  <npctype name="Quick" parent="nosalis"><var name="uber_alert_time" value="4"/></npctype>
  <npc id="m" type="Quick" count="30" spread="4" group="pack"/>
  <at time="1"><noise pos="0,0,-2" loudness="3" kind="shot"/></at>
  <at time="1.5"><expect npc="m" running="uber_alert"/></at>
  <happened start="uber_alert" times="30"/>
  <happened call="reaction" times="30"/>
  <never perceive="threat" from="1.5"/>
  <always npc="m" running="uber_alert" from="1.5" to="5.9"/>
  <always npc="m" running="free" from="6.5"/>
  <never fault="*"/>
</scenario>
