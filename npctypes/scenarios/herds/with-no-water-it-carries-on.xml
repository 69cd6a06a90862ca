<scenario duration="400" step="0.25">
  <load path="../../herds"/>
  <npc id="doe" type="herd_deer"/>
  <at time="1"><write npc="doe" meters="water=0"/></at>
  <!-- It looks once a minute, and grazes in between. -->
  <happened fail="thirsty" to="300" times="5"/>
  <always npc="doe" running="graze" near="0,0,0" within="19" to="300"/>
  <happened command="move_to" to="300" times="7..20"/>
  <at time="300"><location type="water" pos="20,0,0"/></at>
  <happened complete="thirsty" from="300"/>
  <never fault="*"/>
</scenario>
