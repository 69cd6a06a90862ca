<!-- Each type of rotate ends at its heading, the shorter way, at `ang_vel` or else the type's rate or else 360. -->
<scenario duration="6">
  <group id="clan" home="10,0,0"/>
  <region id="field" from="-2,0,20" to="2,0,24"/>
  <location id="well" type="well" pos="-10,0,0" heading="200"/>
  <player id="ann" pos="0,0,10"/>

  <npctype name="Absolute">
    <behavior name="act" initial="50" completion_decay="-1">
      <rotate type="absolute" value="280" ang_vel="45" anim="turn"/>
    </behavior>
  </npctype>
  <npc id="absolute" type="Absolute" heading="10"/>

  <npctype name="Relative" ang_vel="30">
    <behavior name="act" initial="50" completion_decay="-1"><rotate type="relative" value="270"/></behavior>
  </npctype>
  <npc id="relative" type="Relative" heading="10"/>

  <npctype name="Half">
    <behavior name="act" initial="50" completion_decay="-1"><rotate type="relative" value="180"/></behavior>
  </npctype>
  <npc id="half" type="Half"/>

  <npctype name="Full">
    <behavior name="act" initial="50" completion_decay="-1"><rotate type="relative" value="360"/></behavior>
  </npctype>
  <npc id="full" type="Full"/>

  <npctype name="ToWell">
    <behavior name="act" initial="50" completion_decay="-1">
      <locate obj="well"/>
      <rotate type="locatedest"/>
    </behavior>
  </npctype>
  <npc id="to_well" type="ToWell"/>

  <npctype name="Nearly">
    <behavior name="act" initial="50" completion_decay="-1">
      <locate obj="well"/>
      <rotate type="locatedest"/>
    </behavior>
  </npctype>
  <npc id="nearly" type="Nearly" heading="85"/>

  <npctype name="AsWell">
    <behavior name="act" initial="50" completion_decay="-1">
      <locate obj="well"/>
      <rotate type="locaterotation"/>
    </behavior>
  </npctype>
  <npc id="as_well" type="AsWell"/>

  <npctype name="ToTarget">
    <behavior name="act" initial="50" completion_decay="-1">
      <locate obj="player"/>
      <rotate type="target"/>
    </behavior>
  </npctype>
  <npc id="to_target" type="ToTarget"/>

  <npctype name="ToPlace">
    <behavior name="act" initial="50" completion_decay="-1">
      <locate obj="player" destination="Guest"/>
      <rotate to="Guest"/>
    </behavior>
  </npctype>
  <npc id="to_place" type="ToPlace"/>

  <npctype name="Random">
    <behavior name="act" initial="50" completion_decay="-1"><rotate type="random" min="20" max="60"/></behavior>
  </npctype>
  <npc id="random" type="Random" heading="100" count="12"/>

  <npctype name="Inward">
    <behavior name="act" initial="50" completion_decay="-1"><rotate type="inregion"/></behavior>
  </npctype>
  <npc id="inward" type="Inward" region="field" count="5"/>

  <npctype name="NoRegion">
    <behavior name="act" initial="50" completion_decay="-1"><rotate type="inregion" min="40" max="40"/></behavior>
  </npctype>
  <npc id="no_region" type="NoRegion"/>

  <npctype name="Homeward">
    <behavior name="act" initial="50" completion_decay="-1"><rotate type="tribe_home" min="10" max="10"/></behavior>
  </npctype>
  <npc id="homeward" type="Homeward" group="clan"/>

  <at time="1"><expect npc="absolute" heading="325"/></at>
  <at time="6">
    <expect npc="absolute, relative, homeward" heading="280"/>
    <expect npc="to_well" heading="90"/>
    <expect npc="nearly" heading="85"/>
    <expect npc="as_well" heading="200"/>
    <expect npc="to_target, to_place" heading="180"/>
    <expect npc="random" heading="120..160"/>
    <expect npc="random" heading="120..140" count="2..10"/>
    <expect npc="inward" heading="174..186"/>
    <expect npc="no_region" heading="40"/>
  </at>
  <happened npc="absolute" animate="turn"/>
  <happened npc="absolute" complete="act" from="2" to="2.1"/>
  <happened npc="relative" complete="act" from="3" to="3.1"/>
  <happened npc="half" complete="act" from="0.5" to="0.6"/>
  <happened npc="full, nearly" complete="act" to="0" times="2"/>
  <never fault="*"/>
</scenario>
