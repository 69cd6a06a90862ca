<!-- One fights from a distance. The other runs for help when it is hurt, once in each fight, and comes back. -->
<npctypes>
  <npctype name="caster" parent="fighter">
    <var name="reach" value="25"/>
    <var name="keep_off" value="8"/>
    <var name="aggro_range" value="20"/>

    <trigger name="frost_nova" while="enemies > 0" when="hate(target) > 0 and 4 > distance(target) and not cut_off(target)"
             every="random(10, 15)">
      <cast spell="frost_nova" who="target"/>
    </trigger>
  </npctype>

  <npctype name="coward" parent="fighter">
    <!-- With nobody to run to, the <locate> fails, so the trigger does not fire and it fights on. -->
    <trigger name="panic" while="enemies > 0" when="0.3 >= hp / max_hp" behavior="fetch_help">
      <locate among="allies" range="60" where="reachable(it)" destination="Helper"/>
      <choose>
        <option><talk text="Help!" target="no"/></option>
        <option><talk text="Get it off me!" target="no"/></option>
      </choose>
    </trigger>

    <behavior name="fetch_help" completion_decay="-1">
      <navigate to="Helper" stop_within="3" anim="flee" timeout="20"/>
      <percept event="help" about="enemy" target="allies" range="10"/>
    </behavior>
    <react event="death" range="1" condition="same(perception, self)" behavior="fetch_help" absolute="0"/>
  </npctype>
</npctypes>
