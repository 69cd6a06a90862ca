<!-- The game's hand on every monster at once. The game writes `tension` and `difficulty` on the
     director, and whatever is multiplied by one of these factors follows in mid-round. -->
<npctypes>
  <formula name="speed_factor" value="(1 + tension_speed * tension) * (1 + difficulty_speed * (difficulty - 1))"/>
  <formula name="sense_factor" value="(1 + tension_senses * tension) * (1 + difficulty_senses * (difficulty - 1))"/>

  <npctype name="directed" template="yes">
    <!-- From 0 to 1. Feed it on kills and near misses; it drains by itself. -->
    <meter name="tension" scope="world" rate="-0.05"/>
    <var name="difficulty" scope="world" value="1"/>

    <!-- The share that is added at full tension, and for each step of difficulty above 1. -->
    <var name="tension_speed" value="0.5"/>
    <var name="tension_senses" value="0.5"/>
    <var name="difficulty_speed" value="0.2"/>
    <var name="difficulty_senses" value="0.25"/>
  </npctype>
</npctypes>
