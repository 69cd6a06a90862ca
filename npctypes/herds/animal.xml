<!-- What every herd animal starts from. The other pieces in this folder add one trait each. -->
<npctypes>
  <!-- A big herd needs more room than `centre_max` gives, so from 16 members its area grows with its size. -->
  <formula name="herd_radius" value="centre_max * max(1, sqrt(group_size / 16))"/>

  <!-- The states of all the pieces have needs 10 apart, so with this margin the higher always interrupts. -->
  <npctype name="herd_animal" template="yes" think="0.5" preemption_margin="10" vel="pace">
    <var name="pace" value="1.2"/>         <!-- m/s; a state changes it with <with> -->
    <var name="trot" value="3"/>
    <var name="centre_min" value="2"/>     <!-- metres from the leader, who is the herd's centre -->
    <var name="centre_max" value="12"/>
    <var name="roam_range" value="18"/>    <!-- how far the leader strolls from its pasture -->
    <var name="search_range" value="150"/> <!-- how far it goes for food, water or rest -->

    <!-- `resume` lets it carry on where it was after a search that found nothing. -->
    <behavior name="graze" initial="10" loop="yes" resume="yes">
      <wait duration="10" random="10" anim="idle"/>
      <try>
        <if test="is_leader"><call routine="lead_on"/></if>
        <else><call routine="amble"/></else>
      </try>
    </behavior>

    <routine name="lead_on">
      <if test="not known(Pasture)"><locate obj="self" destination="Pasture"/></if>
      <try><locate obj="point" around="Pasture" range="roam_range" where="reachable(it)" destination="Goal"/></try>
      <catch><locate obj="point" range="4" where="reachable(it)" destination="Goal"/></catch> <!-- in a pen -->
      <navigate to="Goal" anim="walk"/>
    </routine>

    <routine name="amble">
      <try>
        <locate obj="point" range="4" destination="Goal"
                where="distance(it, leader) > centre_min and herd_radius > distance(it, leader) and reachable(it)"/>
      </try>
      <catch><locate obj="point" range="4" where="reachable(it)" destination="Goal"/></catch> <!-- cut off from the herd -->
      <navigate to="Goal" anim="walk"/>
    </routine>

    <!-- The leader then strolls round this place, so the herd stays near what it lives on. -->
    <routine name="walk_to_goal">
      <navigate to="Goal" anim="walk"/>
      <locate obj="self" destination="Pasture"/>
    </routine>
  </npctype>
</npctypes>
