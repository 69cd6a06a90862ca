<scenario duration="8">
  <load path="../../sentries"/>
  <npc id="guard" type="sentry" group="watch"/>
  <player id="mate" pos="1,0,-2" group="watch"/>
  <player id="guest" pos="-1,0,-3" standing="5"/>
  <object id="crate" type="crate" pos="0,0,-4"/>
  <player id="raider" pos="0,0,-15" standing="-5"/>
  <happened decision="attack" verdict="vetoed" containing="mate"/>
  <happened decision="attack" verdict="vetoed" containing="guest"/>
  <happened hit="raider"/>
  <never hit="mate, guest"/>
  <never fault="*"/>
</scenario>
