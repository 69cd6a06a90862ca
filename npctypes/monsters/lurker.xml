<!-- A combat monster that spends its free time in a hole: any location of type `hole`. -->
<npctypes>

  <operation name="enter_hole" timed="yes" help="Dives into a hole, and stays hidden there.">
    <param name="hole" type="place" required="yes" help="The hole."/>
  </operation>
  <operation name="leave_hole" timed="yes" help="Comes out of its hole."/>

  <npctype name="lurker" parent="combat_monster, lair_dweller">
    <var name="pace" value="1.2"/>
    <var name="night_vision" value="0.8"/>
    <var name="hole_range" value="25"/>       <!-- metres within which it looks for a hole -->
    <var name="retry_time" value="1"/>        <!-- seconds before it looks again, when it could not have one -->

    <behavior name="free" initial="10" loop="yes">
      <try>
        <locate obj="hole" range="hole_range" where="not claimed(it, 'hole') and reachable(it)" destination="Hole"/>
        <try>
          <claim of="Hole" as="hole"/>  <!-- if another was first, it looks for the next hole -->
          <navigate to="Hole" anim="${walk_anim}"/>
          <set name="down" value="1"/>
          <enter_hole hole="Hole"/>
          <call routine="hiding"/>
          <loop><wait duration="rest_time"/></loop>
        </try>
        <catch>
          <set name="down" value="0"/>
          <wait duration="retry_time"/>
        </catch>
      </try>
      <catch><call routine="idling"/></catch>  <!-- no hole to be had -->
    </behavior>

    <trigger name="come_out" extend="yes" when="not down"/>

    <routine name="getting_up">
      <set name="down" value="0"/>
      <release as="hole"/>
      <leave_hole/>
    </routine>
  </npctype>

</npctypes>
