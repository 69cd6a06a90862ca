<scenario duration="6">
  <npctype name="Eye">
    <sight memory="10" interval="0.1"/>
    <behavior name="guess" initial="1" loop="yes">
      <wait duration="0.1"/>
      <if test="known(Seen)"><locate obj="point" around="predicted(Seen)" range="0" destination="Guess"/></if>
    </behavior>
  </npctype>
  <safe_area id="room" from="6.5,0,-15" to="12,0,-5"/>
  <npc id="eye" type="Eye"/>
  <player id="ann" pos="0,0,-10"/>
  <at time="0"><walk entity="ann" to="4,0,-10" speed="2"/></at>
  <at time="2"><set entity="ann" hidden="yes"/></at>
  <always from="0.5" to="4.9" npc="eye" place="Guess" outside="room"/>
  <at time="5"><expect npc="eye" place="Guess" near="6,0,-10" within="0.5"/><switch id="room" on="no"/></at>
  <at time="6"><expect npc="eye" place="Guess" inside="room"/></at>
  <never fault="*"/>
</scenario>
