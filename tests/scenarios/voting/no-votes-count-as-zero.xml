<scenario duration="1">
  <npctype name="t">
    <var name="bar" value="1"/>
    <place name="Nowhere"/>
    <decision name="no_objects" required="bar"><priority name="keen" vote="2"/></decision>
    <decision name="no_priorities" required="bar"/>
    <!-- `hp` is missing, so this priority is impartial. -->
    <decision name="no_opinion" required="bar"><priority name="health" vote="hp"/></decision>
    <behavior name="ask" initial="10" completion_decay="-1">
      <if test="approves(no_objects, Nowhere)"><talk text="yes" target="no"/></if>
      <if test="approves(no_priorities, self)"><talk text="yes" target="no"/></if>
      <if test="approves(no_opinion, self)"><talk text="yes" target="no"/></if>
    </behavior>
  </npctype>
  <npc id="strict" type="t"/>
  <npc id="easy" type="t" vars="bar=0"/>
  <happened npc="strict" decision="*" verdict="refused" times="3"/>
  <never npc="strict" say="yes"/>
  <happened npc="easy" say="yes" times="3"/>
  <never fault="*"/>
</scenario>
