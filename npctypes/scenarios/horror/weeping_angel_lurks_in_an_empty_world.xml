<scenario duration="10">
  <load path="../../horror"/>
  <npc id="angel" type="weeping_angel"/>
  <always npc="angel" running="lurk" speed="0"/>
  <never fault="*"/>
</scenario>
