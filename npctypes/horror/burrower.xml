<!-- A stalker that goes underground when it has lost you, listens, and comes up at the most suspicious
     spot that nobody can see. It is never seen to go or to come. It grabs, and does not kill. -->
<npctypes>
  <formula name="hidden_exit" value="not observed(it) and reachable(it)"/>

  <npctype name="burrower" parent="stalker, grabber" senses_only="yes">
    <var name="surface_time" value="6"/>    <!-- the least that it prowls before it goes down -->
    <var name="buried_time" value="5"/>
    <var name="player_fov" value="120"/>    <!-- a little wider than the game's camera -->
    <var name="roam_range" value="1000"/>   <!-- underground, distance hardly counts -->

    <!-- `observed` takes a player's view from this sense. -->
    <watched range="60" fov="player_fov"/>

    <behavior name="patrol" initial="10" then="burrow">
      <call routine="search_around" centre="self" timeout="surface_time"/>
      <call routine="search_around" centre="self" until="not observed(self)"/>
    </behavior>

    <behavior name="roam" ladder="mind" rank="1" completion_decay="-1" interrupt="stopped roaming" then="burrow">
      <call routine="check_likely_spots" until="not observed(self)"/>
      <percept event="stopped roaming"/>
    </behavior>

    <!-- The top of the ladder: nothing that it hears brings it up early. -->
    <behavior name="burrow" ladder="mind" rank="9" completion_decay="-1" interrupt="dug up">
      <if test="not observed(self)">
        <invisible/>
        <wait duration="buried_time"/>
        <call routine="find_exit"/>
        <teleport to="Exit"/>
        <visible/>
      </if>
    </behavior>

    <!-- Each `<try>` is a worse choice than the one before, and the first that works ends the loop. -->
    <routine name="find_exit">
      <forget place="Exit"/>
      <loop until="known(Exit)">
        <try><locate obj="interest:clues" where="not observed(it)" destination="Exit"/></try>
        <try><locate obj="point" around="Clue" range="search_radius" where="hidden_exit" destination="Exit"/></try>
        <try><locate obj="point" around="spawn" range="patrol_radius" where="hidden_exit" destination="Exit"/></try>
        <try><locate obj="self" where="not observed(it)" destination="Exit"/></try>
        <wait duration="1"/>
      </loop>
      <try><visit interest="clues" at="Exit"/></try>
    </routine>

    <!-- Only death or the game can interrupt it. -->
    <react event="dug up" when_dead="yes"><visible/></react>
    <react event="death" range="1" condition="same(perception, self)" behavior="burrow" absolute="0"/>

    <!-- With no pool for the other behaviors, it is silent in them. -->
    <voice>
      <lines during="hunt, attack" chance="1"><line text="Hssss!"/><line text="Got you."/></lines>
    </voice>
  </npctype>
</npctypes>
