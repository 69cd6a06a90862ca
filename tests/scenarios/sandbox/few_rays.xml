<!-- With no budget these sentries ask for more than four rays in a tick. They still attack whom they can see, and only those. -->
<scenario duration="15" ray_budget="1">
  <wall from="-60,0,2" to="60,0,2"/>
  <npc id="sentry" type="sentry" count="12" spread="1.5" group="watch"/>
  <player id="seen" pos="0,0,-9" standing="-1"/>
  <player id="hidden" pos="0,0,4" standing="-1"/>
  <at time="15"><expect npc="sentry" running="attack" target="seen"/></at>
  <happened hit="seen" times="12.."/>
  <never perceive="*" containing="from hidden"/>
  <never fault="*"/>
</scenario>
