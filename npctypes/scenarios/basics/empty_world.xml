<!-- With no owner, no places and nobody about, each building block stays near its spawn for a day. -->
<scenario duration="1440" step="1" minute_length="1">
  <load path="../../basics"/>
  <npc id="guard" type="guard"/>
  <npc id="pet" type="pet"/>
  <npc id="villager" type="villager"/>

  <always npc="guard, pet" near="0,0,0"/>
  <always npc="villager" near="0,0,0" within="8"/>
  <in_order npc="villager"><happened start="work"/><happened start="relax"/><happened start="sleep"/></in_order>
  <never fail="*"/>
  <never fault="*"/>
</scenario>
