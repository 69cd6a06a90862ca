<!-- A threat that the leader relays, or that a packmate relays to both, is not the dog's own, so it goes to the
     leader. With the leader dead it takes up a relayed threat itself. -->
<scenario duration="9">
  <load path="../../monsters"/>
  <npc id="boss" type="cannibal" pos="15,0,0" group="one"/>
  <npc id="dog" type="dog" group="one" leader="boss" vars="own_senses=0"/>
  <npc id="chief" type="cannibal" pos="215,0,0" group="two"/>
  <npc id="scout" type="cannibal" pos="200,0,-20" group="two" vars="own_senses=0"/>
  <npc id="hound" type="dog" pos="200,0,0" group="two" leader="chief" vars="own_senses=0"/>
  <at time="1">
    <perceive npc="boss" event="threat" type="uber_alert" pos="20,0,0"/>
    <perceive npc="scout" event="threat" type="uber_alert" pos="200,0,-25"/>
  </at>
  <always npc="dog, hound" running="follow_leader" needs="uber_alert=0" from="1.5" to="6"/>
  <at time="4"><perceive npc="boss" event="threat" type="uber_alert" pos="25,0,0"/></at>
  <never npc="dog" start="uber_alert"/>
  <happened npc="dog" call="leader_search" times="1"/>
  <at time="6"><kill entity="chief"/></at>
  <at time="6.5"><expect npc="hound" running="free"/></at>
  <at time="7"><perceive npc="scout" event="threat" type="uber_alert" pos="200,0,-35"/></at>
  <at time="7.5"><expect npc="hound" running="uber_alert"/></at>
  <never fault="*"/>
</scenario>
