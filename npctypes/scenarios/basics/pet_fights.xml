<!-- `attack` turns a pet on a new enemy at once, `assist` adds one for later, and `stopattack` calls it off. -->
<scenario duration="40">
  <load path="../../basics"/>
  <player id="ann" pos="1,0,0"/>
  <npc id="rex" type="pet" owner="ann"/>
  <character id="boar" pos="20,0,0"/>
  <character id="rat" pos="0,0,8" hp="30"/>
  <character id="crow" pos="3,0,8" hp="20"/>

  <at time="1"><order npc="rex" command="attack" target="boar"/></at>
  <at time="2"><order npc="rex" command="attack" target="rat"/></at>
  <at time="3"><order npc="rex" command="stopattack"/><expect npc="rex" hate="" not_running="fight, close_in"/></at>
  <at time="6"><order npc="rex" command="attack" target="rat"/></at>
  <at time="7"><order npc="rex" command="assist" target="crow"/></at>
  <at time="22"><expect entity="rat, crow" alive="no"/><expect npc="rex" running="rest" near="ann" within="4"/></at>

  <!-- It never turns on its owner, and an order with no target does nothing. -->
  <at time="23">
    <order npc="rex" command="attack" target="ann"/>
    <order npc="rex" command="attack"/>
    <strike entity="rex" by="ann"/>
    <expect npc="rex" running="rest" hate=""/>
  </at>
  <at time="30"><strike entity="rex" by="boar"/></at>

  <happened npc="rex" command="move_to" containing="0,0,8" from="2" to="2.5"/>
  <never npc="rex" hit="*" to="6"/>
  <in_order npc="rex"><happened hit="rat"/><happened hit="rat"/><happened hit="rat"/><happened hit="crow"/></in_order>
  <happened npc="rex" hit="boar" from="30"/>
  <never fault="*"/>
</scenario>
