<!-- The nearest types change quarry as they go, and `adaptiv_vel_script` scales the speed on each beat. -->
<scenario duration="12">
  <formula name="CatchUp" value="if(goal_distance > 5 and 2.9 > speed_scale, speed_scale + 0.5, speed_scale)"/>
  <player id="ann" pos="10,0,0"/>
  <player id="bob" pos="0,0,50"/>
  <character id="cart" pos="100,0,100"/>

  <npctype name="Fickle">
    <behavior name="act" initial="50" completion_decay="-1"><chase type="nearest_player" range="20"/></behavior>
  </npctype>
  <npc id="fickle" type="Fickle"/>

  <npctype name="Eager">
    <behavior name="act" initial="50" completion_decay="-1">
      <chase type="owner" vel="1" adaptiv_vel_script="CatchUp"/>
    </behavior>
  </npctype>
  <npc id="eager" type="Eager" pos="0,0,100" owner="cart"/>

  <at time="0.1"><expect npc="eager" speed="1"/></at>
  <at time="1"><place entity="bob" pos="0,0,4"/></at>
  <at time="2"><expect npc="eager" speed="3"/></at>
  <at time="12"><expect npc="fickle" near="bob" within="0.6"/></at>
  <never fault="*"/>
</scenario>
