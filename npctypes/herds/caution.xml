<!-- The herd's suspicion, and the states that its levels set. The pieces in senses.xml feed it. -->
<npctypes>
  <formula name="herd_beside_leader" value="is_leader or 0.6 * herd_radius > distance(leader)"/>

  <npctype name="herd_caution" parent="herd_animal" template="yes">
    <var name="gallop" value="7"/>
    <var name="centre_close" value="6"/> <!-- `centre_max` while it flees -->
    <var name="keep_off" value="10"/>    <!-- within this of the threat, each saves itself -->
    <var name="calming" value="0.05"/>   <!-- suspicion lost each second -->

    <!--
      `combine="max"`: twelve that see a player are no quicker than the one with the best view.
      Each level is left well below where it is entered, so the herd does not flicker between two.
    -->
    <meter name="suspicion" scope="group" combine="max" rate="-calming" hold="2">
      <level name="wary" at="0.25" leave="0.1"/>
      <level name="alarmed" at="0.6" leave="0.4"/>
      <level name="fleeing" at="0.9" leave="0.7"/>
    </meter>

    <!-- Accepting a new level wakes each member at once, rather than on its next beat. -->
    <react event="suspicion"/>

    <react event="damage" condition="not friendly(perception)">
      <feed meter="suspicion" amount="1" source="perception"/>
    </react>
    <react event="death" condition="friendly(perception) and known(killer(perception))">
      <feed meter="suspicion" amount="1" source="killer(perception)"/>
    </react>

    <behavior name="wary" when="reached(suspicion, wary)" need="50" loop="yes">
      <wait duration="5" anim="listen"/>
    </behavior>

    <behavior name="alarmed" when="reached(suspicion, alarmed)" need="60" loop="yes">
      <try><rotate to="source(suspicion)"/></try>
      <wait duration="2" anim="stamp"/>
    </behavior>

    <behavior name="fleeing" when="reached(suspicion, fleeing)" need="70" loop="yes">
      <with name="pace" value="gallop">
        <with name="centre_max" value="centre_close">
          <try><call routine="run_from" threat="source(suspicion)"/></try>
          <catch><wait duration="1" anim="stamp"/></catch> <!-- cornered, or it has no idea what from -->
        </with>
      </with>
      <forget place="Pasture"/> <!-- so it grazes where the flight ends -->
    </behavior>

    <!-- Running straight away would fan the herd out, so stragglers make for the leader and the rest ease off. -->
    <routine name="run_from">
      <param name="threat" type="place"/>
      <if test="keep_off > distance(threat)">
        <navigate away_from="threat" distance="keep_off" anim="run" timeout="1"/>
      </if>
      <elif test="herd_beside_leader or distance(threat) > distance(leader, threat)">
        <navigate away_from="threat" vel="pace * if(herd_beside_leader, 0.8, 0.5)" anim="run" timeout="1"/>
      </elif>
      <elif test="distance(leader, threat) > distance(leader)">
        <navigate to="leader" stop_within="centre_min" anim="run" timeout="1"/>
      </elif>
      <else> <!-- The threat is between them: go round it. -->
        <locate obj="point" range="keep_off" destination="Goal"
                where="distance(it, threat) > 1.2 * keep_off and distance(leader) > distance(it, leader)"/>
        <navigate to="Goal" anim="run"/>
      </else>
    </routine>
  </npctype>
</npctypes>
