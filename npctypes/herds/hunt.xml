<!-- The shipped wolf and deer do the seeing, fighting and fleeing. Regard only says whom. -->
<npctypes>
  <formula name="is_prey_to_stalk" value="is(it, 'prey') and reachable(it)"/>

  <npctype name="pack_wolf" parent="wolf" tags="predator">
    <var name="pace" value="inherited * 1.5"/>
    <meter name="hunger" initial="1" rate="1 / 1200"/>
    <regard tag="prey" standing="if(hunger > 0.5 and not known(Kill), -10, 0)"/>

    <trigger name="find_prey" while="hunger > 0.5 and not known(Kill)" every="1" do_not_interrupt="stalk" behavior="stalk" absolute="40">
      <if test="known(leader)"><locate among="hostiles" range="100" where="is_prey_to_stalk" around="leader" destination="Prey"/></if>
      <else><locate among="hostiles" range="100" where="is_prey_to_stalk" destination="Prey"/></else>
    </trigger>
    <behavior name="stalk" ladder="mind" rank="0" completion_decay="-1">
      <navigate to="Prey" stop_within="if(in_sight(Prey), 5, 0)" vel="walk_speed" anim="stalk" timeout="3"/>
    </behavior>
    <react event="seen" condition="is(perception, 'prey') and hostile(perception)" do_not_interrupt="danger">
      <percept event="threat" type="danger" about="perception"/>
    </react>

    <react event="death" condition="hunger > 0.5 and is(perception, 'prey')" behavior="feed" remember="Kill"/>
    <behavior name="feed" ladder="mind" rank="5" forgives="yes" completion_decay="-1">
      <try><navigate to="Kill" stop_within="1" anim="walk"/><wait duration="20" anim="eat"/><set name="hunger" value="0"/></try>
      <forget place="Kill"/>
    </behavior>
  </npctype>

  <npctype name="hunted_deer" parent="herd_deer" tags="prey">
    <regard tag="predator" standing="-10"/>
  </npctype>
</npctypes>
