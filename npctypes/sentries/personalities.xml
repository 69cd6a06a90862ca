<!-- A personality is a priority or two, replaced. The rest of the decision is inherited. -->
<npctypes>
  <!-- With `max="1"` the first vote of 2 settles it: no wound stops it, and no leash holds it back from an enemy. -->
  <npctype name="sentry_brave" parent="sentry">
    <decision name="attack" max="1">
      <priority name="nerve" vote="2"/>
    </decision>
  </npctype>

  <!-- It fights only an enemy on its own ground, and never when it is wounded. -->
  <npctype name="sentry_timid" parent="sentry">
    <decision name="attack">
      <priority name="nerve" vote="if(sentry_wounded, -2, -1)"/>
    </decision>

    <routine name="warn_off">
      <talk text="Guards! Someone is here!" target="no"/>
      <try><navigate away_from="Stranger" distance="4" vel="$RUN" anim="run"/></try>
      <rotate to="Stranger"/>
      <wait duration="3" anim="cower"/>
    </routine>
  </npctype>
</npctypes>
