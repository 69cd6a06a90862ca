<!-- Senses for the states of mind.xml. All that they do is fire `threat`, so a game that has senses of its own
     can send the same perception. -->
<npctypes>

  <npctype name="monster" parent="monster_mind" template="yes">
    <var name="own_senses" value="1"/>        <!-- 0 leaves it to the game to send every threat -->

    <!-- Sight. A player in view fills `awareness`, faster the nearer, and its height chooses the level. -->

    <var name="sight_range" value="25"/>      <!-- metres, in full light -->
    <var name="sight_fov" value="140"/>       <!-- degrees -->
    <var name="night_vision" value="0.3"/>    <!-- the share of the range that is left in the dark -->
    <var name="notice_range" value="1.5"/>    <!-- metres within which neither the cone nor the dark matters -->
    <var name="sight_gain" value="10"/>       <!-- awareness gained each second, at no distance -->
    <var name="awareness_hold" value="1"/>    <!-- seconds out of view before it drains, by 1 a second -->
    <var name="awareness_max" value="20"/>
    <var name="seen_light_alert" value="2.5"/>
    <var name="seen_alert" value="6"/>
    <var name="seen_uber_alert" value="11"/>
    <var name="seen_danger" value="16"/>

    <meter name="awareness" max="awareness_max" rate="-1" hold="awareness_hold"/>

    <sight name="eyes" enabled="own_senses" accept="not friendly(it)"
           range="sight_range" fov="sight_fov" dark="night_vision" notice="notice_range"/>

    <react event="seen" sense="eyes">
      <feed meter="awareness" amount="sight_gain * strength * elapsed"/>
      <if test="awareness >= seen_danger or hate(perception) > 0">
        <percept event="threat" type="danger" about="perception"/>
      </if>
      <elif test="awareness >= seen_uber_alert"><percept event="threat" type="uber_alert" about="perception"/></elif>
      <elif test="awareness >= seen_alert"><percept event="threat" type="alert" about="perception"/></elif>
      <elif test="awareness >= seen_light_alert"><percept event="threat" type="light_alert" about="perception"/></elif>
      <else><percept event="threat" type="disturbed" about="perception"/></else>
    </react>

    <react event="death" range="1" condition="same(perception, self)"><set name="awareness" value="0"/></react>

    <!-- In danger it keeps its enemy and its rival in view on every side, be they players or NPCs. -->

    <var name="contact_range" value="3"/>     <!-- metres within which the dark does not hide an enemy -->

    <sight name="enemy_watch" enabled="running(danger)" targets="players, npcs"
           accept="same(it, enemy) or same(it, Rival)" best="same(it, enemy)"
           range="sight_range" fov="360" dark="night_vision" notice="contact_range" remember="SeenEnemy"/>

    <react event="seen" sense="enemy_watch">
      <percept event="threat" type="danger" about="perception"/>
    </react>

    <!-- Hearing. A noise's strength is its loudness, after walls, less its distance over the range. -->

    <var name="hearing_range" value="25"/>    <!-- metres, for a noise of loudness 1 -->
    <var name="wall_muffling" value="0.5"/>   <!-- the share of loudness that passes a wall -->
    <var name="heard_light_alert" value="0.2"/>
    <var name="heard_alert" value="0.5"/>
    <var name="heard_uber_alert" value="1"/>

    <hearing name="ears" enabled="own_senses" accept="not friendly(it)"
             range="hearing_range" occlusion="wall_muffling"/>

    <react event="heard" sense="ears">
      <if test="strength >= heard_uber_alert"><percept event="threat" type="uber_alert" about="perception"/></if>
      <elif test="strength >= heard_alert"><percept event="threat" type="alert" about="perception"/></elif>
      <elif test="strength >= heard_light_alert"><percept event="threat" type="light_alert" about="perception"/></elif>
      <else><percept event="threat" type="disturbed" about="perception"/></else>
    </react>

    <!-- Corpses. Each is a threat to a monster once, and only until it expires. -->

    <var name="corpse_expiry" value="60"/>    <!-- seconds after the death -->
    <var name="kill_time" value="1"/>         <!-- seconds after the death in which it is a kill in sight -->

    <sight name="corpse_watch" enabled="own_senses" targets="corpses"
           accept="corpse_expiry > dead_for(it) or not marked(it, 'found')"
           range="sight_range" fov="sight_fov" dark="night_vision" notice="notice_range"
           remember="SeenCorpse" familiar="corpse_expiry"/>

    <react event="identified" sense="corpse_watch">
      <if test="dead_for(perception) >= corpse_expiry or friendly(killer(perception))">
        <nop/>  <!-- expired, or the group's own prey -->
      </if>
      <elif test="kill_time >= dead_for(perception) and known(killer(perception))">
        <!-- Each group has a first witness. So have those with no group, among themselves. -->
        <if test="group_size > 1"><claim of="perception" as="witness" event="kill in sight"/></if>
        <else><claim of="perception" as="witness" event="kill in sight" scope="world"/></else>
      </elif>
      <!-- One that the group is already up in arms about must not draw it off the killer. -->
      <elif test="not (running(uber_alert) and marked(perception, 'found'))">
        <percept event="threat" type="uber_alert" about="perception"/>
      </elif>
      <mark of="perception" as="found"/>
    </react>

    <!-- The first witness has seen who it was and where, and so is in danger at the next glimpse of them. -->
    <react event="kill in sight" type="won"><percept event="killer seen" about="killer(perception)"/></react>
    <react event="killer seen" remember="Killer" weight="1"/>

    <!-- To the other witnesses, and to those who are told, the threat is the corpse. -->
    <react event="kill in sight"><percept event="threat" type="uber_alert" about="perception"/></react>

    <!-- No corpse draws the first witness off the killer, but any other threat does. -->
    <react event="threat" value="uber_alert, danger" condition="known(Killer)">
      <if test="dead(perception) and not running(danger)"><copy_locate source="Killer" destination="Threat"/></if>
      <else><forget place="Killer"/></else>
    </react>
    <react event="calm" condition="known(Killer)"><forget place="Killer"/></react>
  </npctype>

</npctypes>
