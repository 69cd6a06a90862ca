<!-- Recruiting, joining and deserting. A recruit is the newest member, so it does not take the lead. -->
<scenario duration="5">
  <npctype name="Soldier">
    <var name="pay" value="1" scope="group"/>
    <react event="recruit"><set name="pay" value="9"/><set_group who="perception" of="self"/></react>
    <react event="rebel"><set_group to="rebels"/></react>
    <react event="desert"><set_group/></react>
  </npctype>
  <npc id="farmer" type="Soldier"/>
  <npc id="captain" type="Soldier" group="army"/>

  <at time="1"><perceive npc="captain" event="recruit" source="farmer"/></at>
  <at time="2"><expect npc="farmer" leader="captain" vars="pay=9"/><perceive npc="captain" event="rebel"/></at>
  <at time="3">
    <expect npc="farmer" leader="farmer" vars="pay=9"/><expect npc="captain" leader="captain" vars="pay=1"/>
    <perceive npc="farmer" event="desert"/>
  </at>
  <at time="4"><expect npc="farmer" leader="" vars="pay=1"/></at>
  <never fault="*"/>
</scenario>
