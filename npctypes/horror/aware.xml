<!-- Eyes and ears that feed one meter, `awareness`. Its source is the one last known position.
     Once alerted, the NPC tries to claim whom it sees. The event `quarry` comes at each sighting, of
     type `won` or `lost`. When it has won, the place `Quarry` holds that player. -->
<npctypes>
  <formula name="on_the_trail" value="focus_time > age(Quarry)"/>

  <npctype name="aware" parent="directed" template="yes" senses_only="yes">
    <var name="sight_range" value="20"/>
    <var name="sight_fov" value="120"/>
    <var name="night_vision" value="0.1"/>      <!-- the share of the range that is left in the dark -->
    <var name="notice_radius" value="1.5"/>     <!-- nobody walks up behind it -->
    <var name="hearing_range" value="15"/>
    <var name="wall_occlusion" value="0.5"/>
    <var name="sound_memory" value="60"/>       <!-- seconds before a radio that plays on is news again -->
    <var name="sight_gain" value="1"/>          <!-- awareness for each second in view -->
    <var name="noise_gain" value="0.5"/>        <!-- and for each noise -->
    <var name="awareness_drain" value="0.25"/>
    <var name="focus_time" value="4"/>          <!-- seconds for which it hears only its quarry -->
    <var name="claim_penalty" value="20"/>      <!-- metres by which another member's quarry seems farther off -->

    <!-- Of several players it picks one that it has a path to and that nobody else is after, so a group shares
         them out. It keeps its quarry unless another is clearly nearer. -->
    <sight range="sight_range * sense_factor" fov="sight_fov" dark="night_vision" notice="notice_radius"
           accept="not friendly(it)"
           best="if(reachable(it), 1000, 0) - claim_penalty * claimed(it, 'quarry') + 3 * same(it, Quarry) - distance(it)"/>
    <!-- It minds no other NPC until one strikes it. -->
    <sight name="grudge" targets="npcs" enabled="kind(Assailant) == 'npc'" accept="same(it, Assailant)"
           range="sight_range * sense_factor" fov="sight_fov" dark="night_vision" notice="notice_radius"/>
    <hearing range="hearing_range * sense_factor" occlusion="wall_occlusion" used_to="sound_memory"
             accept="not on_the_trail or same(it, Quarry)"/>

    <meter name="awareness" rate="-awareness_drain" hold="1">
      <level name="suspicious" at="0.3" leave="0.1"/>
      <level name="alerted" at="1" leave="0.5"/>
    </meter>

    <react event="seen"><feed meter="awareness" amount="sight_gain * elapsed" source="perception"/></react>
    <react event="heard"><feed meter="awareness" amount="noise_gain" source="perception"/></react>

    <!-- A blow alerts it at once, and gives away where it came from. -->
    <react event="damage" remember="Assailant" condition="not friendly(perception)">
      <if test="known(perception)"><feed meter="awareness" amount="1" source="perception"/></if>
      <else><feed meter="awareness" amount="1" source="self"/></else>
    </react>

    <react event="faded" condition="same(perception, Assailant)"><forget place="Assailant"/></react>

    <!-- The claim lapses unless it is renewed, so one that is paused or has no path keeps nobody else away. -->
    <react event="seen" condition="reached(awareness, alerted)">
      <claim of="perception" as="quarry" event="quarry" for="if(reachable(perception), 1, 0)"/>
    </react>
    <react event="quarry" type="won" remember="Quarry"/>
    <react event="heard" condition="on_the_trail" remember="Quarry"/>
    <react event="lost"><release of="perception" as="quarry"/></react>
    <react event="safe target" type="chased"><release of="perception" as="quarry"/></react>

    <!-- If it is revived, it starts calm. -->
    <react event="death" range="1" condition="same(perception, self)" when_invisible="yes">
      <set name="awareness" value="0"/>
      <forget place="Quarry"/>
      <forget place="Assailant"/>
    </react>
  </npctype>
</npctypes>
