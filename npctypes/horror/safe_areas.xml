<!-- Every NPC keeps out of safe areas by itself. These pieces add what it does about them. -->
<npctypes>
  <!-- Walks out of one that is switched on around it. -->
  <npctype name="evictable" template="yes">
    <var name="leave_speed" value="3"/>

    <behavior name="leave_safe_area" when="safe(self)" retry="2" ladder="mind" rank="8">
      <locate obj="outside" where="reachable(it)" destination="Outside"/>
      <navigate to="Outside" vel="leave_speed" anim="run"/>
    </behavior>
  </npctype>

  <!-- Stops and stares at a player in one, now and then; and always at a quarry that has just got in. -->
  <npctype name="starer" parent="aware, evictable" template="yes" senses_only="yes">
    <var name="stare_time" value="4"/>
    <var name="stare_cooldown" value="20"/>
    <var name="settle_time" value="0.6"/>   <!-- seconds that it takes to stop from a run -->
    <var name="next_stare" value="0"/>

    <behavior name="stare" ladder="mind" rank="7" completion_decay="-1">
      <set name="next_stare" value="now + stare_time + stare_cooldown"/>
      <set name="awareness" value="0"/>
      <forget place="Quarry"/>
      <if test="type == 'chased' and visible(Sheltered)">
        <move vel="0.1" ramp="settle_time" duration="settle_time"/>
      </if>
      <!-- Someone out in the open is of more interest. -->
      <try until="in_sight(Seen)">
        <if test="not visible(Sheltered)">
          <try><navigate to="predicted(source(awareness))" vel="leave_speed" anim="prowl" until="visible(Sheltered)"/></try>
        </if>
        <rotate to="Sheltered"/>
        <wait duration="stare_time" anim="stare"/>
      </try>
    </behavior>

    <react event="safe target" behavior="stare" remember="Sheltered"
           condition="now >= next_stare and not on_the_trail and not in_sight(Seen)"/>
    <react event="safe target" type="chased" behavior="stare" remember="Sheltered"
           condition="on_the_trail and same(perception, Quarry)"/>
  </npctype>
</npctypes>
