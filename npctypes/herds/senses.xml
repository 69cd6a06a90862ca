<!-- Each animal has its own senses. What they pick up goes into the herd's suspicion. -->
<npctypes>
  <!-- Each eye covers 180 degrees. Together they cover 310, and both cover the 50 straight ahead. -->
  <npctype name="herd_eyes" parent="herd_caution" template="yes">
    <var name="sight_range" value="30"/>
    <var name="eye_fov" value="180"/>
    <var name="eye_offset" value="65"/>
    <var name="sight_gain" value="0.12"/> <!-- suspicion each second from one eye, at a quarter of its range -->

    <sight name="left_eye" range="sight_range" fov="eye_fov" offset="eye_offset" dark="0.5"/>
    <sight name="right_eye" range="sight_range" fov="eye_fov" offset="-eye_offset" dark="0.5"/>

    <!-- Each eye fires its own `seen`, so two eyes feed twice as much. `strength` is 1 up close and 0 at the limit. -->
    <react event="seen">
      <feed meter="suspicion" amount="sight_gain * (0.25 + strength) * elapsed" source="perception"/>
    </react>
  </npctype>

  <npctype name="herd_ears" parent="herd_caution" template="yes">
    <var name="hearing_range" value="25"/>
    <var name="hearing_gain" value="0.3"/> <!-- suspicion from a noise of loudness 1 right beside it -->

    <hearing range="hearing_range" interval="0.5" accept="not friendly(it)"/>

    <react event="heard">
      <feed meter="suspicion" amount="hearing_gain * strength" source="perception"/>
    </react>
  </npctype>
</npctypes>
