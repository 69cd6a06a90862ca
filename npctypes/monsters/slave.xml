<!-- A neutral monster that the game sits or lays down, and that tells the game when it is too afraid to be used. -->
<npctypes>

  <event name="slave_pose" types="standing, sitting, lying"/>

  <operation name="fright_began" help="Tells the game to stop whatever it has the NPC doing."/>
  <operation name="fright_ended" help="Tells the game that the NPC is calm again."/>

  <npctype name="slave" parent="neutral_monster">
    <var name="shelter" text="cover"/>
    <var name="sight_fov" value="120"/>
    <var name="sitting_anim" text="floor_sit_idle_0"/>
    <var name="lying_anim" text="monsters\canibal\free_idle_sleep_left_side_0"/>
    <var name="sitting_fright_anim" text="fright_from_sitting"/>
    <var name="lying_fright_anim" text="fright_from_lying"/>

    <var name="pose" text="standing"/>        <!-- set at the spawn, or by `slave_pose` -->
    <var name="frightened" value="0"/>        <!-- state -->

    <react event="slave_pose" behavior="free" active_only="yes" restart="yes">
      <set name="pose" text="$perception_type"/>
      <forget place="Seat"/>
    </react>

    <!-- After a fright it goes back to the same spot, and the same pose. -->
    <behavior name="free" initial="10" loop="yes">
      <if test="pose == 'standing'">
        <if test="down">
          <set name="down" value="0"/>
          <animate name="${get_up_anim}"/>
        </if>
        <call routine="idling"/>
      </if>
      <else>
        <if test="not known(Seat)"><locate obj="self" destination="Seat"/></if>
        <try timeout="move_time"><navigate to="Seat" anim="${walk_anim}"/></try>
        <set name="down" value="1"/>
        <if test="pose == 'sitting'"><wait duration="rest_time" anim="${sitting_anim}"/></if>
        <else><wait duration="rest_time" anim="${lying_anim}"/></else>
        <loop><wait duration="rest_time"/></loop>
      </else>
    </behavior>

    <routine name="getting_up">
      <set name="down" value="0"/>
      <if test="pose == 'sitting'"><animate name="${sitting_fright_anim}" toward="Threat"/></if>
      <else><animate name="${lying_fright_anim}" toward="Threat"/></else>
    </routine>

    <react event="threat" condition="not frightened and not mind_is_calm">
      <set name="frightened" value="1"/>
      <fright_began/>
    </react>

    <react event="calm" condition="frightened">
      <set name="frightened" value="0"/>
      <fright_ended/>
    </react>
  </npctype>

</npctypes>
