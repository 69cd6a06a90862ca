<!-- Obeys all eight owner commands, and defends itself. It follows its owner until it is told otherwise. -->
<npctypes>
  <formula name="pet_has_strayed" value="if(order == 'follow', distance(owner), distance(Spot)) > stray_limit"/>
  <formula name="pet_is_left_behind" value="distance(owner) > slack or cut_off(owner)"/>

  <npctype name="pet" safe_areas="ignore"
           spares="friendly(it) or dead(it)
                   or (enemies == 0 and (given_up(it) or distance(it) > if(pet_has_strayed, reach, fight_range)))">

    <var name="heel" value="2"/>            <!-- Metres from its owner at which it stops. -->
    <var name="slack" value="4"/>           <!-- Metres from its owner at which it sets off again. -->
    <var name="guard_range" value="8"/>     <!-- Metres from its spot within which it attacks, when it guards. -->
    <var name="hostile_below" value="0"/>   <!-- It guards against those of lower standing. -->
    <var name="fight_range" value="30"/>    <!-- Metres beyond which it gives an enemy up. -->
    <var name="reach" value="2"/>           <!-- Metres that its bite reaches. -->
    <var name="stray_limit" value="fight_range + 10"/>  <!-- Metres from its owner or its spot at which it turns back. -->

    <!-- The standing orders, to which it goes back after a fight. -->
    <var name="order" text="follow"/>
    <var name="gait" text="run"/>

    <proximity range="guard_range" targets="players, npcs" enabled="order == 'guard'"
               accept="hostile_below > standing(it) and not friendly(it) and guard_range > distance(it, Spot)"/>

    <!-- Only in a child type with a <regard> does this sight ever look. -->
    <sight name="feud" targets="foes" range="guard_range" fov="360" enabled="order != 'stay'" remember="SeenFoe"/>

    <behavior name="rest" initial="10" loop="yes">
      <wait duration="60" anim="stand"/>
    </behavior>

    <behavior name="follow" need="50" retry="2"
              when="order == 'follow' and known(owner) and (running(follow) or (pet_is_left_behind and reachable(owner)))">
      <navigate to="owner" stop_within="heel" vel="if(gait == 'run', run_speed, walk_speed)" anim="${gait}"/>
    </behavior>

    <behavior name="back_to_spot" need="50" retry="2"
              when="order != 'follow' and (running(back_to_spot) or (distance(Spot) > 1 and reachable(Spot)))">
      <navigate to="Spot" vel="if(gait == 'run', run_speed, walk_speed)" anim="${gait}"/>
    </behavior>

    <!-- <engage> fails when it can get at no enemy. One who is well out of reach is left to `close_in`. -->
    <behavior name="fight" completion_decay="-1" failure="called off">
      <engage range="reach" seek_range="fight_range" stay="2" out_of_range="target out of range" vel="$RUN" anim="run"/>
    </behavior>

    <behavior name="close_in" completion_decay="-1">
      <engage range="reach" seek_range="fight_range" stay="2" approach="yes" vel="$RUN" anim="run"/>
    </behavior>

    <!-- It cannot be lured away. Far from its owner it still fights where it stands. -->
    <trigger name="note_outset" while="enemies > 0"><locate obj="self" destination="Outset"/></trigger>
    <trigger name="turn_back" while="enemies > 0" when="distance(Outset) > 2 * if(pet_has_strayed, reach, stray_limit)">
      <percept event="called off"/>
    </trigger>

    <react event="ownercmd:follow"><set name="order" text="follow"/><percept event="called off"/></react>
    <react event="ownercmd:stay">
      <set name="order" text="stay"/>
      <locate obj="self" destination="Spot"/>
      <percept event="called off"/>
    </react>
    <react event="ownercmd:guard">
      <set name="order" text="guard"/>
      <locate obj="self" destination="Spot"/>
      <percept event="called off"/>
    </react>
    <react event="ownercmd:walk"><set name="gait" text="walk"/></react>
    <react event="ownercmd:run"><set name="gait" text="run"/></react>

    <!-- `attack` makes it change enemy at once. `assist` adds one to deal with after the present one. -->
    <react event="ownercmd:attack" behavior="fight" absolute="100" weight="10"
           condition="alive(perception) and not friendly(perception)">
      <hate_list taunt="yes" perception="yes"/>
      <percept event="new enemy"/>
    </react>
    <react event="ownercmd:assist" behavior="fight" absolute="100" weight="1"
           condition="alive(perception) and not friendly(perception)"/>
    <react event="ownercmd:stopattack"><percept event="called off"/></react>

    <react event="death" condition="same(perception, self)"><percept event="called off"/></react>

    <react event="new enemy" behavior="close_in" absolute="0"/>
    <react event="called off" behavior="fight, close_in" absolute="0"><hate_list clear="yes"/></react>

    <react event="seen" sense="feud" behavior="fight" absolute="100" weight="5" condition="hate(perception) == 0"/>
    <react event="near" behavior="fight" absolute="100" weight="5"/>
    <react event="attack" behavior="fight" absolute="100" weight="5" condition="not friendly(perception)"/>
    <react event="damage" behavior="fight" absolute="100" weight="1" condition="not friendly(perception)"/>
    <react event="target out of range" behavior="close_in"/>

  </npctype>
</npctypes>
