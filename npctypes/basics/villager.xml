<!-- Works by day, spends the evening out and sleeps at home, which is where it spawned. It stops for whoever
     speaks to it, and runs from whoever strikes it. Where the map has no workplace or tavern, it picks a spot
     near home instead. -->
<npctypes>
  <formula name="villager_part_of_day" value="if(hour >= bed_hour or work_hour > hour, 0, if(hour >= leisure_hour, 2, 1))"/>

  <npctype name="villager" vel="$WALK" safe_areas="ignore" spares="friendly(it)">

    <!-- Whole hours of the game clock, from 0 to 23, in rising order. -->
    <var name="work_hour" value="7"/>
    <var name="leisure_hour" value="18"/>
    <var name="bed_hour" value="22"/>

    <!-- The types of location that it goes to: the nearest of each to its home. -->
    <var name="workplace" text="workplace"/>
    <var name="haunt" text="tavern"/>

    <var name="yard" value="8"/>            <!-- Metres from home within which it makes do without them. -->
    <var name="patience" value="10"/>       <!-- Seconds for which one remark holds it. -->
    <var name="longest_talk" value="180"/>  <!-- Seconds without a remark after which a conversation is over. -->
    <var name="earshot" value="15"/>        <!-- Metres at which the other has walked out of one. -->
    <var name="planned_part" value="-1"/>   <!-- State: the part of the day that it last planned for. -->

    <!-- Runs whenever nothing else does: at spawn, and when the clock has ended a part of the day. -->
    <behavior name="plan_day" initial="10">
      <set name="planned_part" value="villager_part_of_day"/>
      <if test="hour >= bed_hour or work_hour > hour"><goto behavior="sleep"/></if>
      <elif test="hour >= leisure_hour"><goto behavior="relax"/></elif>
      <else><goto behavior="work"/></else>
    </behavior>

    <behavior name="work" resume="yes" completion_decay="-1">
      <try><locate obj="${workplace}" around="spawn"/></try>
      <catch><call routine="pick_spot_near_home"/></catch>
      <try><navigate anim="walk"/></try>
      <wait duration="24:00" anim="work"/>
    </behavior>

    <behavior name="relax" resume="yes" completion_decay="-1">
      <try><locate obj="${haunt}" around="spawn"/></try>
      <catch><call routine="pick_spot_near_home"/></catch>
      <try><navigate anim="walk"/></try>
      <wait duration="24:00" anim="relax"/>
    </behavior>

    <behavior name="sleep" resume="yes" completion_decay="-1">
      <try><navigate to="spawn" anim="walk"/></try>
      <wait duration="24:00" anim="sleep"/>
    </behavior>

    <routine name="pick_spot_near_home">
      <try><locate obj="point" around="spawn" range="yard"/></try>
    </routine>

    <!-- Each villager has a minute of its own, so that a village does not move as one. -->
    <react event="time" value=",0,,," random=",10,,," behavior="work, relax, sleep" absolute="0"
           condition="hour == work_hour or hour == leisure_hour or hour == bed_hour"/>

    <!-- If it was paused then, or the game has set the clock, it catches up on the next minute. -->
    <react event="time" value=",,,," behavior="work, relax, sleep" absolute="0"
           condition="planned_part >= 0 and planned_part != villager_part_of_day
                      and (minute > 10 or not (hour == work_hour or hour == leisure_hour or hour == bed_hour))">
      <set name="planned_part" value="villager_part_of_day"/>
    </react>

    <!-- `talk` puts the speaker on the hate list, at 0. `forgives` keeps the list empty. -->
    <behavior name="answer" completion_decay="-1" forgives="yes">
      <try><rotate to="perception"/></try>
      <wait duration="patience" anim="stand"/>
    </behavior>

    <!-- The game may never say that the conversation is over. -->
    <behavior name="listen" completion_decay="-1">
      <wait duration="longest_talk" anim="stand"
            until="known(perception) and (not alive(perception) or (same(target, perception) and distance(target) > earshot))"/>
    </behavior>

    <!-- The need drains while a child type's own answer to a blow runs instead. -->
    <behavior name="run_from_harm" completion_decay="-1" growth="-30" min="0">
      <try><navigate away_from="perception" distance="15" vel="$RUN" anim="run" timeout="10"/></try>
      <wait duration="5" anim="cower"/>
    </behavior>

    <!-- Only in a child type with a <regard> does this sight ever look. -->
    <sight name="feud" targets="foes" range="10" fov="360" remember="SeenFoe"/>

    <react event="talk" behavior="answer" absolute="150" restart="yes"/>
    <react event="spoken_to" type="true" behavior="listen" absolute="100"/>
    <react event="spoken_to" type="false" behavior="listen, answer" absolute="0"/>
    <react event="damage" behavior="listen, answer" absolute="0"/>
    <react event="damage" behavior="run_from_harm" absolute="60" weight="0" restart="yes" cooldown="3"/>
    <react event="seen" sense="feud" behavior="run_from_harm" absolute="60" do_not_interrupt="run_from_harm"/>
    <react event="death" range="1" condition="same(perception, self)" behavior="listen, answer, run_from_harm" absolute="0"/>

  </npctype>
</npctypes>
