<!-- A guard chases its attacker to the end of its leash, then runs back and takes no notice of blows on the way. -->
<scenario duration="30">
  <load path="../../basics"/>
  <npc id="guard" type="guard" heading="90"/>
  <player id="ann" pos="1.5,0,0"/>

  <at time="1"><strike entity="guard" by="ann"/><expect npc="guard" running="fight" hate="ann=20"/></at>
  <at time="3"><walk entity="ann" to="40,0,0" speed="4"/></at>
  <at time="10">
    <expect npc="guard" running="go_back" hate=""/>
    <strike entity="guard" by="ann"/>
    <expect npc="guard" running="go_back" hate="" needs="fight=0"/>
  </at>
  <at time="16"><expect npc="guard" running="keep_watch" near="0,0,0" heading="90" hate=""/></at>
  <at time="20"><place entity="ann" pos="1,0,0"/><strike entity="guard" by="ann"/><expect npc="guard" running="fight"/></at>
  <at time="22"><kill entity="ann" by="guard"/></at>
  <at time="26"><expect npc="guard" running="keep_watch" heading="90"/></at>

  <happened npc="guard" hit="ann" from="1" to="3"/>
  <always npc="guard" near="0,0,0" within="21"/>
  <never fault="*"/>
</scenario>
