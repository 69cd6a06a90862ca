<scenario duration="180">
  <npc id="wolf" type="pack_wolf" group="pack" count="3" spread="3" pos="0,0,60"/>
  <npc id="deer" type="hunted_deer" group="herd" count="6" spread="6" hp="30"/>
  <in_order>
    <happened npc="wolf" animate="stalk"/>
    <happened npc="deer" start="fleeing"/>
    <happened npc="wolf" hit="deer"/>
    <happened npc="wolf" animate="eat"/>
  </in_order>
  <at time="180">
    <expect npc="deer" alive="yes" count="3..5"/>
    <expect npc="wolf" meters="hunger=..0.2"/>
  </at>
  <never fault="*"/>
</scenario>
