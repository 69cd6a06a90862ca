<!-- It does not start and drop a fight with the archer. It turns on Bob, who hits it from behind. -->
<scenario duration="30">
  <load path="../../sentries"/>
  <unwalkable pos="0,0,-9" radius="5"/>
  <npc id="guard" type="sentry"/>
  <player id="archer" pos="0,0,-9" standing="-1"/>
  <at time="1" every="2"><strike entity="guard" by="archer" damage="30"/></at>
  <at time="15"><player id="bob" pos="0,0,2.5"/></at>
  <at time="16" every="2"><strike entity="guard" by="bob"/></at>
  <happened start="attack" times="1"/>
  <happened hit="bob" times="8.."/>
  <never fault="*"/>
</scenario>
