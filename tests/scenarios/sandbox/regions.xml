<!-- A region's random points lie in it, and leaving it is noticed. -->
<scenario duration="30">
  <load path="types.xml"/>
  <npctype name="Hopper">
    <behavior name="hop" initial="1" loop="yes"><locate obj="region"/><teleport/><wait duration="1"/></behavior>
  </npctype>
  <npctype name="Strayer" parent="Ram"><react event="out of bounds"/></npctype>
  <region id="fields" pos="0,0,0" radius="3"/>
  <region id="fields" from="100,0,0" to="104,0,4"/>
  <npc id="hopper" type="Hopper" region="fields"/>
  <npc id="strayer" type="Strayer" region="fields"/>
  <always npc="hopper" inside="fields"/>
  <eventually npc="hopper" near="102,0,2" within="3"/>
  <eventually npc="hopper" from="2" near="0,0,0" within="3"/>
  <happened npc="strayer" perceive="out of bounds" from="1.5" to="1.8" times="1"/>
  <never fault="*"/>
</scenario>
