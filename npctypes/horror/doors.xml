<!-- Three ways through a shut door. A path stops at a step labelled `door`, and the routine runs.
     If it fails, the NPC plans round that door for `door_memory` seconds. -->
<npctypes>
  <operation name="open_door" timed="yes" help="Opens a door and waits for its swing. It fails if the door is locked.">
    <param name="door" type="place" required="yes" help="The door."/>
  </operation>
  <operation name="push_door" timed="yes" in_passing="yes" help="Shoves a door open in passing: answer at once. It fails if the door is locked.">
    <param name="door" type="place" required="yes" help="The door."/>
  </operation>
  <operation name="break_door" timed="yes" help="Breaks a door down, locked or not.">
    <param name="door" type="place" required="yes" help="The door."/>
  </operation>

  <npctype name="door_opener" template="yes">
    <var name="door_memory" value="15"/>
    <step label="door" routine="pass_door" avoid_for="door_memory"/>

    <routine name="pass_door">
      <open_door door="Step"/>
    </routine>
  </npctype>

  <!-- It pushes a door as it walks up to it, so it does not stop. One that stays shut is a step after all. -->
  <npctype name="door_pusher" parent="door_opener" template="yes">
    <var name="door_reach" value="2.5"/>   <!-- metres from a door at which it pushes; 0 waits for the step -->
    <var name="door_fov" value="90"/>      <!-- degrees, so that a door in a side wall stays shut -->

    <proximity name="door_ahead" private="yes" targets="objects" range="door_reach" interval="0.1"
               remember="NearDoor" accept="kind(it) == 'door' and door_fov / 2 >= bearing(it)"/>
    <react event="near" sense="door_ahead"><push_door door="NearDoor"/></react>

    <routine name="pass_door">
      <push_door door="Step"/>
    </routine>
  </npctype>

  <npctype name="door_breaker" parent="door_opener" template="yes">
    <routine name="pass_door">
      <try><open_door door="Step"/></try>
      <catch>
        <break_door door="Step"/>
        <noise loudness="2" kind="door"/>
      </catch>
    </routine>
  </npctype>
</npctypes>
