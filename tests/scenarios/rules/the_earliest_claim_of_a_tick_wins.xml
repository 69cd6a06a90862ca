<!-- T3. The instant comes before spawn order, and spawn order settles a tie. -->
<scenario duration="3" step="1">
  <npctype name="Grabber">
    <var name="after" value="0"/>
    <behavior name="grab" initial="1" completion_decay="-1">
      <wait duration="after"/>
      <locate obj="player"/>
      <claim of="Active"/>
    </behavior>
  </npctype>
  <npc id="late" type="Grabber" group="gang" vars="after=0.6"/>
  <npc id="first" type="Grabber" group="gang" vars="after=0.4"/>
  <npc id="second" type="Grabber" group="gang" vars="after=0.4"/>
  <player id="ann"/>
  <happened npc="first" complete="grab" from="1" to="1"/>
  <happened npc="late, second" fail="grab" from="1" to="1" times="2"/>
  <never fault="*"/>
</scenario>
