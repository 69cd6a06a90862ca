<!-- Ann runs east and ducks into a locker at x = 6. It makes for x = 14, where she would be by now. -->
<scenario duration="35">
  <load path="../../horror"/>
  <hiding_spot id="locker" pos="6,0,-15"/>
  <npc id="stalker" type="stalker" vars="stray_chance=0"/>
  <player id="ann" pos="0,0,-14" hp="100"/>
  <at time="1"><walk entity="ann" to="20,0,-14" speed="4"/></at>
  <at time="2.5"><hide entity="ann" in="locker"/></at>
  <eventually to="9" npc="stalker" running="search" near="13.5,0,-14"/>
  <eventually npc="stalker" running="roam" near="locker" within="1.1"/>
  <in_order><happened start="hunt"/><happened start="search"/><happened animate="inspect"/><happened start="patrol"/></in_order>
  <never hit="ann"/>
  <never fault="*"/>
</scenario>
