<!-- Another animal from the same pieces: slower, short-sighted, and it huddles where a deer would stand and stare. -->
<npctype name="herd_sheep" parent="herd_cohesion, herd_eyes, herd_hunger">
  <var name="sight_range" value="15"/>
  <var name="gallop" value="4"/>
  <var name="centre_max" value="8"/>
  <var name="gap_min" value="1"/>

  <behavior name="alarmed" when="reached(suspicion, alarmed)" need="60" loop="yes">
    <try><navigate to="leader" stop_within="centre_min" vel="trot" anim="trot"/></try>
    <wait duration="2" anim="bleat"/>
  </behavior>
</npctype>
