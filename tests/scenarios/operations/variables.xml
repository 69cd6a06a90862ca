<!-- Every `$variable`. They need no word boundary, a buffer may hold others, and what is unresolved stays as written. -->
<scenario duration="2">
  <group id="clan" resource="ore" resource_area="hills" buffers="Motto=dig"/>
  <player id="ann" name="Ann"/>
  <player id="bob" name="Bob"/>

  <npctype name="Gimli">
    <behavior name="act" initial="50" completion_decay="-1">
      <talk text="$name_home $race $race_size $owner" target="no"/>
      <tribe_type type="miner"/>
      <talk text="$tribe $member_type $resource_area $TBUFFER[Motto]" target="no"/>
      <set_buffer buffer="Greeting" value="hail $target"/>
      <locate obj="entity:name:Bob"/>
      <talk text="$NBUFFER[Greeting], $LOCATION[Active.TARGETNAME]" target="no"/>
      <locate obj="point" destination="Spot"/>
      <talk text="[$LOCATION[Spot.targetName]$LOCATION[Spot.targetEID]] ${age}" target="no"/>
    </behavior>
    <var name="age" value="139"/>
    <behavior name="echo"><talk text="got $perception_type" target="no"/></behavior>
    <react event="gift" behavior="echo"/>
  </npctype>
  <npc id="gimli" type="Gimli" group="clan" owner="ann" race="dwarf" stats="race_size=1.25"/>

  <npctype name="Loner">
    <behavior name="act" initial="50" completion_decay="-1">
      <talk text="$tribe $member_type $owner $target $NBUFFER[x] $TBUFFER[x] $LOCATION[x.targetName] $Name 5$" target="no"/>
    </behavior>
  </npctype>
  <npc id="loner" type="Loner"/>

  <at time="1"><perceive npc="gimli" event="gift" type="axe"/><expect npc="gimli" texts="Greeting=hail $target"/></at>
  <happened say="gimli_home dwarf 1.25 Ann"/>
  <happened say="clan miner hills dig"/>
  <happened say="hail Bob, Bob"/>
  <happened say="[] 139"/>
  <happened say="got axe"/>
  <happened say="$tribe $member_type $owner $target $NBUFFER[x] $TBUFFER[x] $LOCATION[x.targetName] $Name 5$"/>
  <never fault="*"/>
</scenario>
