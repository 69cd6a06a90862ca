<!-- The group's hate is the highest single entry of any member, not a sum. Only those who ask for it use it. -->
<scenario duration="4">
  <player id="ann" pos="1,0,0"/>
  <player id="bob" pos="2,0,0"/>

  <npctype name="Victim">
    <react event="damage" weight="1"/>
  </npctype>
  <npc id="victim" type="Victim" group="clan" count="2"/>

  <npctype name="Avenger">
    <behavior name="act" initial="50" completion_decay="-1">
      <wait duration="2"/>
      <locate obj="tribe:target" destination="Foe"/>
      <melee tribe="yes"/>
    </behavior>
  </npctype>
  <npc id="avenger" type="Avenger" group="clan"/>

  <npctype name="Bystander">
    <behavior name="act" initial="50" completion_decay="-1">
      <wait duration="2"/>
      <melee/>
    </behavior>
  </npctype>
  <npc id="bystander" type="Bystander" group="clan"/>

  <at time="1">
    <perceive npc="victim" event="damage" source="ann" amount="4"/>
    <perceive npc="victim1" event="damage" source="bob" amount="6"/>
  </at>
  <at time="2.5"><expect npc="avenger" known="Foe=bob" hate=""/></at>
  <at time="3"><remove entity="victim1"/></at>
  <happened npc="avenger" command="attack" containing="bob" from="2" to="2"/>
  <happened npc="avenger" command="attack" containing="ann" from="3"/>
  <never npc="avenger" command="attack" containing="ann" to="2.9"/>
  <never npc="bystander" command="attack"/>
  <never fault="*"/>
</scenario>
