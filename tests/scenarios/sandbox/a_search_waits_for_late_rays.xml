<!-- Only the farthest cover is hidden from the player. With no answer yet, each of them would seem to be. -->
<scenario duration="4" ray_delay="3">
  <npctype name="Hider">
    <behavior name="hide" initial="1" completion_decay="-1">
      <locate obj="cover" where="not visible(it, owner)" destination="Cover"/>
      <locate obj="point" around="Cover" range="12" where="visible(it, owner)" destination="Flank"/>
      <if test="visible(Flank, owner)"><talk text="flanking" target="no"/></if>
    </behavior>
  </npctype>
  <wall from="-2,0,5" to="2,0,5"/>
  <location type="cover" pos="1,0,0"/><location type="cover" pos="9,0,0"/><location type="cover" pos="0,0,12"/>
  <player id="p" pos="0,0,-9"/>
  <npc id="n" type="Hider" owner="p"/>
  <at time="4"><expect npc="n" place="Cover" near="0,0,12" within="0.1"/></at>
  <happened say="flanking"/>
  <never fail="*"/>
  <never fault="*"/>
</scenario>
