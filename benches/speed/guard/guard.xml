<!-- Each step is spelled out, with no <engage> and no safe areas, so that the versions in Rust can match it decision
     for decision. -->
<npctype name="watchman" vel="1.5" safe_areas="ignore">
  <var name="leash" value="25"/>
  <place name="Post"/>

  <sight range="15" fov="140" accept="leash > distance(it, spawn)"/>

  <react event="seen" condition="enemies == 0"><percept event="alarm" about="perception" target="others"/></react>
  <react event="seen" weight="1"/>
  <react event="alarm" condition="enemies == 0 and leash > distance(perception, spawn)" weight="1"/>

  <trigger name="shout" while="enemies > 0" first="2" every="5"><emote cmd="shout"/></trigger>

  <behavior name="patrol" initial="10" loop="yes">
    <navigate to="Post"/>
    <wait duration="8" anim="rest"/>
    <navigate to="spawn"/>
    <wait duration="8" anim="rest"/>
  </behavior>

  <behavior name="fight" when="enemies > 0" loop="yes">
    <if test="distance(enemy, spawn) > leash"><hate_list clear="yes"/></if>
    <elif test="distance(enemy) > 2">
      <locate obj="target" range="100" destination="Goal"/>
      <navigate to="Goal" stop_within="1" vel="4" timeout="1"/>
    </elif>
    <else><wait duration="1" anim="strike"/></else>
  </behavior>
</npctype>
