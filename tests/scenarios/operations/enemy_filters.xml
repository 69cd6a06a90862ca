<!-- Melee and `<locate obj="target">` pass over the invisible, the invincible and those outside the region,
     unless they ask for them. -->
<scenario duration="2">
  <region id="pen" from="-1,0,-5" to="1.5,0,5"/>
  <player id="ghost" pos="1,0,0" invisible="yes"/>
  <player id="saint" pos="1,0,1" invincible="yes"/>
  <player id="outsider" pos="2,0,0"/>
  <player id="ann" pos="0,0,1"/>

  <npctype name="Plain">
    <behavior name="act" initial="50" completion_decay="-1">
      <wait duration="1"/>
      <locate obj="target" destination="Foe"/>
      <melee stance="defensive" attack_type="bite"/>
    </behavior>
  </npctype>
  <npc id="plain" type="Plain" region="pen"/>

  <npctype name="Medium">
    <behavior name="act" initial="50" completion_decay="-1">
      <wait duration="1"/>
      <locate obj="target" destination="Foe" invisible="yes"/>
      <melee invisible="yes"/>
    </behavior>
  </npctype>
  <npc id="medium" type="Medium" region="pen"/>

  <npctype name="Rash">
    <behavior name="act" initial="50" completion_decay="-1">
      <wait duration="1"/>
      <locate obj="target" destination="Foe" invincible="yes"/>
      <melee invincible="yes"/>
    </behavior>
    <react event="failed to attack"/>
  </npctype>
  <npc id="rash" type="Rash" region="pen"/>

  <npctype name="Roving">
    <behavior name="act" initial="50" completion_decay="-1">
      <wait duration="1"/>
      <locate obj="target" destination="Foe" outside_region="$NBUFFER[Roam]"/>
      <melee outside_region="$NBUFFER[Roam]"/>
    </behavior>
  </npctype>
  <npc id="roving" type="Roving" region="pen" texts="Roam=true"/>

  <at time="0.5"><write npc="plain, medium, rash, roving" hate="ghost=9, saint=8, outsider=7, ann=-1"/></at>
  <at time="2">
    <expect npc="plain" known="Foe=ann"/>
    <expect npc="medium" known="Foe=ghost"/>
    <expect npc="rash" known="Foe=saint"/>
    <expect npc="roving" known="Foe=outsider"/>
  </at>
  <happened npc="plain" command="attack" containing="ann"/>
  <happened npc="medium" command="attack" containing="ghost"/>
  <happened npc="rash" perceive="failed to attack" times="1"/>
  <happened npc="roving" command="attack" containing="outsider"/>
  <never fault="*"/>
</scenario>
