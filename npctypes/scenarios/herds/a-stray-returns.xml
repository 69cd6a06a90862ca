<!-- `far` is beyond the herd's radius. `lonely` is within it, but more than 7 m from every other deer. -->
<scenario duration="20">
  <load path="../../herds"/>
  <npc id="stag" type="herd_deer" group="herd" vars="roam_range=1"/>
  <npc id="close" type="herd_deer" group="herd" pos="5,0,0"/>
  <npc id="edge" type="herd_deer" group="herd" pos="11,0,0"/>
  <npc id="far" type="herd_deer" group="herd" pos="13,0,3"/>
  <npc id="lonely" type="herd_deer" group="herd" pos="-10,0,0"/>
  <happened npc="far" start="return" to="0.5"/>
  <happened npc="lonely" start="return" to="2"/>
  <never npc="stag, close, edge" start="return" to="10"/>
  <happened start="return" to="10" times="2"/>
  <at time="9"><expect npc="far, lonely" running="graze" near="stag" within="7.2"/></at>
  <never fault="*"/>
</scenario>
