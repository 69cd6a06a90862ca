<!-- <set> changes an NPC's ties while it lives, and an empty value clears one. -->
<scenario duration="30">
  <player id="ann" pos="1,0,0"/>
  <player id="bob" pos="25,0,0"/>
  <npc id="rex" type="pet" owner="ann"/>
  <npc id="chief" type="guard" group="watch" pos="0,0,40"/>
  <npc id="recruit" type="guard" pos="5,0,40"/>
  <at time="1">
    <set entity="rex" owner="bob"/><expect npc="rex" owner="bob"/>
    <set entity="recruit" group="watch"/><expect npc="recruit" leader="chief"/>
    <set entity="chief" group="rebels"/><expect group="rebels" leader="chief"/><expect group="watch" leader="recruit"/>
    <set entity="recruit" leader="ann"/><expect npc="recruit" leader="ann"/>
  </at>
  <at time="15">
    <expect npc="rex" near="bob" within="4"/>
    <set entity="rex" owner="" spawn="25,0,10" type="guard"/><place entity="bob" pos="0,0,-40"/>
  </at>
  <at time="30"><expect npc="rex" owner="" type="guard" near="25,0,10"/></at>
  <never fault="*"/>
</scenario>
