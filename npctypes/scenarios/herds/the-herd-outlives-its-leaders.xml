<scenario duration="240" step="0.25" seed="1">
  <load path="../../herds"/>
  <npc id="deer" type="herd_deer" group="herd" count="5" spread="6"/>
  <at time="30"><expect group="herd" leader="deer1"/><kill entity="deer1"/></at>
  <at time="31"><expect group="herd" leader="deer2"/></at>
  <happened npc="deer2" call="lead_on" from="30" to="120" times="2.."/>
  <happened npc="deer3, deer4, deer5" command="move_to" from="30" to="120" times="9.."/>
  <eventually npc="deer2" speed="1.2" from="31" to="120"/>
  <always npc="deer3, deer4, deer5" near="deer2" within="15" from="35" to="120"/>
  <at time="120"><remove entity="deer1"/><kill entity="deer2"/></at>
  <at time="121"><expect group="herd" leader="deer3"/></at>
  <happened npc="deer3" call="lead_on" from="120" times="2.."/>
  <always npc="deer4, deer5" near="deer3" within="15" from="125"/>
  <never fault="*"/>
</scenario>
