<scenario duration="90" seed="1" step="0.1">
  <load path="../../herds"/>
  <npc id="deer" type="herd_deer" group="herd" count="12" spread="9"/>
  <player id="ann"/>
  <always npc="deer" far="ann" beyond="7" from="6"/>
  <at time="90"><expect npc="deer" near="deer1" within="15" far="ann" beyond="30"/></at>
  <never fault="*"/>
</scenario>
