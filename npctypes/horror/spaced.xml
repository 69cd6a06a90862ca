<!-- Keeps the members of a group off each other. Leave it out for a swarm, which should crowd.
     One NPC opts out of either half when its distance is set to 0. -->
<npctypes>
  <npctype name="spaced" template="yes">
    <var name="slow_distance" value="1.5"/>
    <var name="avoid_distance" value="1.2"/>

    <neighbours range="max(3, max(slow_distance, avoid_distance))" slow_within="slow_distance" slow_to="0.5"
                avoid_within="avoid_distance" deadband="0.2"/>
  </npctype>
</npctypes>
