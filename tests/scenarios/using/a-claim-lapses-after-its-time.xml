<!-- It lapses even though its holder is paused. -->
<scenario duration="5">
  <npctype name="Sleeper">
    <behavior name="nap" initial="10" loop="yes">
      <locate obj="bed"/>
      <try><claim of="Active" for="3"/><talk text="Mine" target="no"/><wait duration="60"/></try>
      <catch><wait duration="0.5"/></catch>
    </behavior>
  </npctype>
  <location type="bed"/>
  <npc id="first" type="Sleeper" group="inn"/>
  <at time="1"><pause npc="first"/><npc id="second" type="Sleeper" group="inn"/></at>
  <never npc="second" say="Mine" to="3"/>
  <happened npc="second" say="Mine" from="3" to="3.7"/>
  <never fault="*"/>
</scenario>
