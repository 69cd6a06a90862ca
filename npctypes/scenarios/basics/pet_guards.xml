<!-- A guarding pet attacks the hostile who come near its spot, and then goes back there. One that stays does not. -->
<scenario duration="25">
  <load path="../../basics"/>
  <player id="ann" pos="1,0,0" standing="-10"/>
  <npc id="rex" type="pet" owner="ann"/>
  <npc id="fido" type="pet" owner="ann" pos="0,0,1"/>
  <player id="friend" pos="3,0,0" standing="10"/>
  <player id="thief" pos="-20,0,0" standing="-10" hp="20"/>

  <at time="1"><order npc="rex" command="guard"/><order npc="fido" command="stay"/></at>
  <at time="3"><place entity="ann" pos="50,0,0"/></at>
  <at time="5"><place entity="thief" pos="-6,0,0"/></at>
  <at time="20"><expect entity="thief" alive="no"/><expect npc="rex" running="rest" near="0,0,0"/></at>

  <happened npc="rex" start="back_to_spot"/>
  <never hit="ann, friend"/>
  <always npc="fido" running="rest" from="0.1"/>
  <never fault="*"/>
</scenario>
