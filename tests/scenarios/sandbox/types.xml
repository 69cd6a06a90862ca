<!-- Puppets for the sandbox's own scenarios. Each does one thing when it is told to. -->
<npctypes>
  <operation name="open_door" timed="yes"><param name="door" type="place"/></operation>
  <operation name="push_door" timed="yes"><param name="door" type="place"/></operation>
  <operation name="break_door" timed="yes"><param name="door" type="place"/></operation>
  <operation name="strike"><param name="who" type="place"/><param name="damage" type="number"/></operation>
  <operation name="grab" timed="yes">
    <param name="who" type="place"/><param name="damage" type="number"/><param name="hold" type="number"/>
  </operation>

  <!-- Walks to the place of `go`. -->
  <npctype name="Walker" allow="no-start">
    <behavior name="go" completion_decay="-1"><navigate to="Goal" vel="2"/></behavior>
    <react event="go" behavior="go" remember="Goal"/>
  </npctype>

  <!-- Goes straight ahead, and stops for good at the first thing in its way. -->
  <npctype name="Ram">
    <behavior name="ram" initial="1" completion_decay="-1"><move duration="5" vel="2"/></behavior>
    <react event="collision" behavior="ram" absolute="0"/>
  </npctype>

  <npctype name="Witness">
    <sight range="20" fov="360" memory="0.3"/>
    <hearing range="10" memory="0.6"/>
    <behavior name="stand" initial="1" loop="yes"><wait duration="60"/></behavior>
    <react event="seen"/>
    <react event="heard"/>
  </npctype>

  <npctype name="Brawler" allow="no-start">
    <behavior name="fight"><melee seek_range="2" melee_range="2"/></behavior>
    <react event="attack" behavior="fight" absolute="50" weight="1"/>
    <react event="damage" weight="1"/>
    <react event="failed to attack" behavior="fight" absolute="0"/>
  </npctype>
</npctypes>
