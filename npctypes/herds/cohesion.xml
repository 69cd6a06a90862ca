<!-- Keeps a herd together, and its members off each other's feet. -->
<npctypes>
  <!-- `neighbours` is 0 until the sense first looks, which is within a second of the spawn. -->
  <formula name="herd_alone" value="neighbours == 0 and now > 1 and distance(leader) > gap_max"/>
  <formula name="herd_too_far" value="distance(leader) > herd_radius or herd_alone"/>
  <formula name="herd_too_near" value="not is_leader and (gap_min > distance(Neighbour) or centre_min > distance(leader))"/>

  <npctype name="herd_cohesion" parent="herd_animal" template="yes">
    <var name="gap_min" value="1.5"/> <!-- metres to the nearest other member -->
    <var name="gap_max" value="7"/>

    <neighbours range="gap_max" interval="1"/>

    <!-- `running(…) or` makes a state last until its script ends, so it does not stop right on the limit. -->
    <behavior name="step_apart" when="running(step_apart) or herd_too_near" need="20" retry="5">
      <if test="centre_min > distance(leader)">
        <navigate away_from="leader" distance="centre_min" anim="walk" timeout="3"/>
      </if>
      <else>
        <navigate away_from="Neighbour" distance="gap_min" anim="walk" timeout="3"/>
      </else>
    </behavior>

    <behavior name="return" when="running(return) or (herd_too_far and reachable(leader))" need="30" retry="5">
      <with name="pace" value="trot"><call routine="rejoin"/></with>
    </behavior>

    <!-- Each picks a place of its own. Making for the leader itself would bunch them up. -->
    <routine name="rejoin">
      <locate obj="point" around="leader" range="0.6 * herd_radius" destination="Goal"
              where="distance(it, leader) > centre_min and reachable(it)"/>
      <navigate to="Goal" anim="trot"/>
    </routine>
  </npctype>
</npctypes>
