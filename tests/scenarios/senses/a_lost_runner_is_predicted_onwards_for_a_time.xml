<!-- Ann crosses the view at 2 m/s, and vanishes near x = 4. -->
<scenario duration="9">
  <npctype name="Eye">
    <var name="pace" value="0"/>
    <sight memory="10" predict="2" interval="0.1"/>
    <behavior name="guess" initial="1" loop="yes">
      <wait duration="0.1"/>
      <if test="known(Seen)">
        <set name="pace" value="speed(Seen)"/>
        <locate obj="point" around="predicted(Seen)" range="0" destination="Guess"/>
      </if>
    </behavior>
  </npctype>
  <npc id="eye" type="Eye"/>
  <player id="ann" pos="0,0,-10"/>
  <at time="0"><walk entity="ann" to="4,0,-10" speed="2"/></at>
  <at time="2"><set entity="ann" hidden="yes"/><place entity="ann" pos="-9,0,-10"/></at>
  <at time="3"><expect npc="eye" vars="pace=1.9..2.1" place="Guess" near="6,0,-10" within="0.4"/></at>
  <always from="4.1" npc="eye" place="Guess" near="8,0,-10" within="0.4"/>
  <always from="2" npc="eye" place="Seen" near="4,0,-10" within="0.4"/>
  <never fault="*"/>
</scenario>
