<!-- A deer that is hit runs and never strikes back. When it has lost the hunter, it runs on in uber alert. -->
<scenario duration="24">
  <load path="../../monsters"/>
  <npc id="deer" type="deer" heading="180"/>
  <player id="ann" pos="0,0,-10"/>
  <at time="0.1">
    <strike entity="deer" by="ann"/>
    <expect npc="deer" running="danger" hate="ann=11"/>
  </at>
  <at time="5"><expect npc="deer" running="danger" far="ann" beyond="35"/></at>
  <in_order npc="deer">
    <happened complete="danger"/>
    <happened start="uber_alert"/>
    <happened call="safe"/>
    <happened call="calming_down"/>
    <happened start="free"/>
  </in_order>
  <never command="attack"/>
  <never fault="*"/>
</scenario>
