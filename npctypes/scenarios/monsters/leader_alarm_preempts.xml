<!-- The leader's alarm ends a dog's own light alert. That leaves it no threat of its own, so it goes to the leader. -->
<scenario duration="4">
  <load path="../../monsters"/>
  <npc id="boss" type="cannibal" pos="15,0,0" group="pack"/>
  <npc id="dog" type="dog" group="pack" leader="boss"/>
  <at time="0.5">
    <perceive npc="dog" event="threat" type="light_alert" pos="-9,0,0"/>
    <expect npc="dog" running="light_alert"/>
  </at>
  <at time="1"><perceive npc="boss" event="threat" type="uber_alert" pos="40,0,0"/></at>
  <always npc="dog" running="follow_leader" needs="light_alert=0, uber_alert=0" from="1.3"/>
  <never fault="*"/>
</scenario>
